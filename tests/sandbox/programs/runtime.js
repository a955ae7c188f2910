const deed = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const descend = (depth) => (depth === 0 ? 0 : descend(depth - 1) + 1);
const held = [];

if (deed === "recurse") descend(1_000_000);
if (deed === "threads") new (require("worker_threads").Worker)("1 + 1", { eval: true });
// A gigabyte in all; churn keeps only 64 MiB of it at a time.
for (let i = 0; i < 16384 && (deed === "churn" || deed === "hoard"); i++) {
  held.push(new Array(8192).fill(i));
  if (deed === "churn" && held.length > 1024) held.shift();
}
console.log("done");
