const fs = require("fs");
const { once } = require("events");
const { Worker } = require("worker_threads");

const [line, rest] = fs.readFileSync(0, "utf8").split("\n");
const depth = (left = 1e5) => (left ? depth(left - 1) + 1 : null.end);
const caught = (deed) => { try { deed(); } catch (error) { return [error instanceof Error, error.name]; } };

const deeds = {
  hashes: () => [...new Map([[{}, 1], [Symbol(), 2]]).values(), ...Object.keys(require.cache).map((it) => it.length > 0)],
  random: () => Math.random(),
  prototypes() {
    Array.prototype.runs = ([].runs ?? 0) + 1;
    return [structuredClone([]).runs, caught(() => fs.readFileSync("absent")), Buffer.from("") instanceof Uint8Array];
  },
  finalisers: () => new WeakRef({ alive: true }).deref(),
  hooks: () => void process.on("exit", (code) => console.log("exit", code)).once("beforeExit", () => console.log("before")),
  threads: async () => once(new Worker("process.exit(7)", { eval: true }), "exit"),
  timers: () => new Promise((done) => {
    const order = [];
    setImmediate(() => setTimeout(() => done(order), 2));
    process.nextTick(() => order.push("tick"));
    Promise.resolve().then(() => order.push("promise"));
  }),
  input: async () => [rest, await fs.promises.readFile("/dev/stdin", "utf8")],
  descriptors: () => [fs.existsSync("left"), fs.openSync("left", "w"), fs.fstatSync(1).isFIFO()],
  garbage: () => Array.from({ length: 300 }, (_, size) => new Array(50000 + size).fill(0).length).length,
  recursion: () => caught(depth),
  async signals() {
    const [waiting, signalled] = [setInterval(() => {}, 1000), once(process, "SIGUSR2")];
    process.kill(process.pid, "SIGUSR2");
    return signalled.finally(() => clearInterval(waiting));
  },
};

(async () => {
  for (const deed of line.split(" ")) console.log(await deeds[deed]?.());
  console.log("done");
  if (line.endsWith("exit")) process.exit(3);
  if (line.endsWith("throw")) throw new Error("thrown");
})();
