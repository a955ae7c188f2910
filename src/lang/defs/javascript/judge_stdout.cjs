// Node writes to a pipe in the background, so `process.exit()` after a long answer would cut it short.
"use strict";

const { get } = Object.getOwnPropertyDescriptor(process, "stdout");
Object.defineProperty(process, "stdout", {
  get() {
    const stdout = get.call(process);
    stdout._handle?.setBlocking?.(true);
    Object.defineProperty(process, "stdout", { get });
    return stdout;
  },
});
