// Calls one function, given its file and its name. A line added to that file hands over a function
// that was never exported.
"use strict";

const fs = require("fs");

const [path, name] = process.argv.splice(2);
const exit = process.exit.bind(process);
// An implicit global of the student's may replace any of these.
const { Array, BigInt, Buffer, Error, Number, console } = globalThis;
const words = fs.readFileSync(3, "latin1").split("\n").filter((word) => word !== "");

// Longs are numbers, as learners expect, unless one of them in this case is too large to be exact.
const needsBigInt = words.some((word) => word[0] === "l" && !Number.isSafeInteger(Number(word.slice(1))));
let position = 0;

function decode() {
  const word = words[position++];
  const body = word.slice(1);
  switch (word[0]) {
    case "l":
      return needsBigInt ? BigInt(body) : Number(body);
    case "b":
      return body === "1";
    case "s":
      return Buffer.from(body, "hex").toString();
    case "a":
      return Array.from({ length: Number(body) }, decode);
    default:
      return Number(body);
  }
}

function encode(value, result, depth) {
  const hex = (text) => Buffer.from(text).toString("hex");
  if (typeof value === "bigint" || Number.isSafeInteger(value)) {
    result.push(`l${value}`);
  } else if (typeof value === "number") {
    result.push(`d${value}`);
  } else if (typeof value === "boolean") {
    result.push(value ? "b1" : "b0");
  } else if (typeof value === "string") {
    result.push(`s${hex(value)}`);
  } else if (depth < 64 && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    result.push(`a${value.length}`);
    for (let index = 0; index < value.length; index++) {
      encode(value[index], result, depth + 1);
    }
  } else {
    result.push(`x${hex(require("util").inspect(value).slice(0, 200))}`);
  }
  return result;
}

function find(exported) {
  const candidates = [globalThis.__judgeFind?.(), exported?.[name], exported?.default?.[name], exported?.default, exported];
  const found = candidates.find((candidate) => typeof candidate === "function");
  if (!found) {
    console.error(`\`${name}\` is defined nowhere at the top level`);
    exit(1);
  }
  return found;
}

async function main() {
  const values = [];
  while (position < words.length) {
    values.push(decode());
  }
  const exported = path.endsWith(".mjs") ? await import(require("url").pathToFileURL(path)) : require(path);
  const solve = find(exported);
  fs.writeFileSync(4, "call\n");
  const result = encode(await solve(...values), [], 0);
  fs.writeFileSync(4, `${result.join("\n")}\nend\n`);
  // Timers that the function left running must not hold up its answer.
  exit(0);
}

main().catch((error) => {
  console.error(error instanceof Error ? error.stack : error);
  exit(1);
});
