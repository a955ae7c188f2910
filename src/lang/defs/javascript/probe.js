// Uses Node's event loop, its own threads and a signal. Its exit listener prints the input.
const { once } = require("events");

async function main() {
  const [line] = await once(require("readline").createInterface({ input: process.stdin }), "line");
  let sum = 0;
  for (let round = 0; round < 300; round++) {
    sum += Array.from({ length: 1000 }, (_, index) => ({ index })).filter((item) => item.index % 2).length;
  }
  const waiting = setInterval(() => {}, 1000);
  const signalled = once(process, "SIGUSR2");
  setTimeout(() => process.kill(process.pid, "SIGUSR2"), 1);
  await signalled;
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  clearInterval(waiting);
  process.on("exit", () => console.log(sum === 150000 ? line : "failed"));
}

main();
