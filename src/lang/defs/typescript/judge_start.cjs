// Starts what a TypeScript file compiled to: as a program, or through the harness if a function is named.
"use strict";

const [entry, ...rest] = process.argv.splice(2);
const compiled = require("path").join(__dirname, "compiled", entry.replace(/ts$/, "js"));
// A program's own arguments follow a `--`.
if (rest[0] !== "--") {
  process.argv.push(compiled, ...rest);
  require("./judge_harness.cjs");
} else {
  process.argv.splice(1, 1, compiled, ...rest.slice(1));
  require("module").runMain(compiled);
}
