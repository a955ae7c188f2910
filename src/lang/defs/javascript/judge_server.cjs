// A warm runtime: one Node that runs a script in a new context for each case. Its arguments are those of a
// fresh run. The script gets the usual part of Node, and reaching for more fails the case, which a fresh run
// then decides.
"use strict";

const fs = require("fs");
const { createRequire, isBuiltin } = require("module");
const { dirname } = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const [START, FINISH] = [5, 6];
const SHARED_MODULES = /^(assert|assert\/strict|events|os|path|readline|readline\/promises|string_decoder|util)$/;
const [node, , ...command] = process.argv;
// Older releases can only watch every use of a global, which is slow unless the script holds them itself.
const PLAIN_GLOBAL = vm.constants?.DONT_CONTEXTIFY;
const HELD_GLOBALS = PLAIN_GLOBAL ? "" : "const { Array, Infinity, Map, Math, Number, Set, String, undefined } = this;";

const scripts = new Map();
const resolved = new Map();
let current;

function scriptOf(path) {
  if (!scripts.has(path)) {
    const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
    const wrapped = `(function () { ${HELD_GLOBALS} return function (exports, require, module, __filename, __dirname) {${source}\n}; })()`;
    scripts.set(path, new vm.Script(wrapped, { filename: path }));
  }
  return scripts.get(path);
}

function resolve(id, from) {
  const key = `${from}\n${id}`;
  if (!resolved.has(key)) {
    resolved.set(key, createRequire(from).resolve(id));
  }
  return resolved.get(key);
}

// Node's own globals, as properties that a script can replace for itself wherever it could in a fresh run.
const nodeGlobals = {};
const builtInNames = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
for (const [name, { set, writable }] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
  const replace = function (value) {
    Object.defineProperty(this, name, { value, writable: true });
  };
  if (!builtInNames.has(name)) {
    nodeGlobals[name] = { configurable: true, get: () => globalThis[name], set: set || writable ? replace : undefined };
  }
}

function once(make) {
  let made;
  return () => (made ??= make());
}

class Case {
  // Set when the script would have ended. It may catch what we throw, but it can print no more.
  status;
  // Node still settles the promises of exit listeners, but no timers, so a fresh run must judge what prints then.
  isClosing = false;
  modules = new Map();
  exitListeners = [];
  global = Object.defineProperties(vm.runInContext("this", (this.context = vm.createContext(PLAIN_GLOBAL ?? {}))), nodeGlobals);

  stop(status) {
    this.status ??= status;
    throw new Error("the script has ended");
  }

  // Any other member is one that we cannot give faithfully.
  only(members) {
    const isProbe = (name) => typeof name === "symbol" || ["then", "default", "__esModule"].includes(name);
    return new Proxy(members, { get: (_, name) => (name in members || isProbe(name) ? members[name] : this.stop(1)) });
  }

  mayAct() {
    if (this.isClosing) {
      this.status ??= 1;
    }
    return this.status === undefined;
  }

  unlessEnded(act) {
    return (...values) => (this.mayAct() ? act(...values) : this.stop());
  }

  output(fd) {
    const write = (chunk, _encoding, done) => {
      if (this.mayAct()) {
        fs.writeFileSync(fd, chunk);
      }
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  // In the same chunks as Node reads a file, without the threads that it would start.
  input() {
    const read = () => {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = this.status === undefined ? fs.readSync(0, chunk) : 0;
      stream.push(length > 0 ? chunk.subarray(0, length) : null);
    };
    const stream = new Readable({ highWaterMark: 1 << 16, read: () => setImmediate(read) });
    return Object.assign(stream, { fd: 0 });
  }

  close() {
    this.exitListeners.splice(0).forEach((listener) => listener(this.process.exitCode ?? 0));
    this.isClosing = true;
  }

  exit(code) {
    this.process.exitCode = code ?? this.process.exitCode;
    this.close();
    this.status ??= (this.process.exitCode ?? 0) === 0 ? 0 : 1;
  }

  start() {
    const [stdin, stdout, stderr] = [() => this.input(), () => this.output(1), () => this.output(2)].map(once);
    const { hrtime, memoryUsage, nextTick, platform, version, versions } = process;
    const on = (event, listener) => {
      if (event === "exit") {
        this.exitListeners.push(listener);
      } else if (!/^SIG/.test(event)) {
        this.stop(1);
      }
      return this.process;
    };
    const exit = (code) => this.stop(this.exit(code));
    const members = { argv: [node, ...command], env: { ...process.env }, exit, exitCode: undefined, on };
    Object.assign(members, { hrtime, memoryUsage, nextTick, platform, version, versions });
    this.process = this.only(Object.defineProperties(members, { stdin: { get: stdin }, stdout: { get: stdout }, stderr: { get: stderr } }));

    const files = ["existsSync", "readFileSync", "readSync", "writeFileSync", "writeSync"];
    this.builtIns = {
      fs: this.only(Object.fromEntries(files.map((name) => [name, this.unlessEnded(fs[name])]))),
      module: this.only({ runMain: (path) => this.load(path, true) }),
      process: this.process,
    };
    const ownConsole = new console.Console({ stdout: stdout(), stderr: stderr() });
    Object.assign(this.global, { console: ownConsole, global: this.global, process: this.process });
    this.load(command[0], true);
  }

  require(id, from) {
    if (!isBuiltin(id)) {
      return this.load(resolve(id, from), false);
    }
    const name = id.replace(/^node:/, "");
    return this.builtIns[name] ?? (SHARED_MODULES.test(name) ? require(name) : this.stop(1));
  }

  load(path, isMain) {
    if (!this.modules.has(path)) {
      if (!/\.c?js$/.test(path)) {
        this.stop(1);
      }
      const module = { exports: new this.global.Object(), filename: path, parent: isMain ? null : this.main };
      this.main = isMain ? module : this.main;
      this.modules.set(path, module);
      const ownRequire = Object.assign((id) => this.require(id, path), { main: this.main });
      scriptOf(path).runInContext(this.context).call(module.exports, module.exports, ownRequire, module, path, dirname(path));
    }
    return this.modules.get(path).exports;
  }
}

// Once Node has made its own stream for the pipe, a script's writes would fail when that is full.
process.stderr._handle?.setBlocking?.(true);

// A rejection that nothing handles comes here too.
process.on("uncaughtException", () => (current.status ??= 1));

// A case is over when Node would have ended: nothing is left to wait for.
process.on("beforeExit", () => {
  try {
    current?.close();
  } catch {
    current.status ??= 1;
  }
  // What an exit listener left to do would never have run, so it must not run in the next case.
  setImmediate(() => {
    current?.exit();
    fs.writeSync(FINISH, `${current?.status ?? 0} 0\n`);
    if (fs.readSync(START, Buffer.alloc(1)) === 0) {
      process.exit(1);
    }
    current = new Case();
    current.start();
  });
});

// A context cannot run an ES module as Node does.
if (command.some((word) => /\.m[jt]s$/.test(word))) {
  process.exit(1);
}
