// Runs Dolos on a list of files, as `dolos run FILE.csv` does, and prints the pairs that are mostly the same.
"use strict";

import(`${process.env.DOLOS_LIBRARY}/dist/index.js`).then(async ({ Dolos }) => {
  const report = await new Dolos().analyzePaths([process.argv[2]]);
  const pairs = report.allPairs().filter((pair) => pair.similarity > 0.8);
  const similar = pairs.map((pair) => [pair.leftFile, pair.rightFile].map((file) => file.extra.fullName).sort());
  console.log(JSON.stringify({ files: report.files.length, similar }));
});
