// The judge may stop Node here, before the submission is loaded, and go on in a copy of it for each case.
"use strict";

const fs = require("fs");

// Programs budget their time by these clocks, so they start when the program does.
const [now, uptime] = [performance.now.bind(performance), process.uptime];
const { timeOrigin } = performance;
let start = 0;
performance.now = () => now() - start;
process.uptime = () => uptime() - start / 1000;

function startProcess() {
  start = now();
  Object.defineProperty(performance, "timeOrigin", { value: timeOrigin + start, configurable: true });
  try {
    Object.defineProperty(process, "pid", { value: Number(fs.readlinkSync("/proc/self")) });
  } catch {}
}

// Node compiles each of its own functions at the first call, which takes longer than a small case does.
function rehearse() {
  require("readline");
  void [fs.ReadStream, process.stderr];
  const file = fs.openSync(__filename);
  fs.readFileSync(file);
  fs.readFileSync(file, "utf8");
  fs.closeSync(file);
  const { write } = process.stdout;
  process.stdout.write = (_, done) => write.call(process.stdout, "", done);
  console.log(1, "");
  delete process.stdout.write;
  process._tickCallback?.();
  startProcess();
}

rehearse();
try {
  fs.mkdirSync("/dev/null/judge-snapshot");
} catch {}
startProcess();
