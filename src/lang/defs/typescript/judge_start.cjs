// Starts what a TypeScript file compiled to: as a program, or through the harness if a function is named.
"use strict";

const [entry, ...name] = process.argv.splice(2);
const compiled = require("path").join(__dirname, "compiled", entry.replace(/ts$/, "js"));
if (name.length > 0) {
  process.argv.push(compiled, ...name);
  require("./judge_harness.cjs");
} else {
  process.argv[1] = compiled;
  require("module").runMain(compiled);
}
