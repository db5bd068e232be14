// A patch that comes once the built-ins are optimised is avoided too, and a script's own methods are still called.
const { log } = console;
const { EventEmitter } = require("node:events");
const { join } = require("node:path");

const pair = new Set(["from", "subclass"]);
class Pairs extends Array {
  *[Symbol.iterator]() {
    yield pair;
  }
}

const pairs = new Pairs();

function work() {
  queueMicrotask(() => {});
  const emitter = new EventEmitter().on("data", work);
  return `${join("a", "..", emitter.eventNames()[0])} ${new URLSearchParams(pairs)}`;
}

for (let round = 0; round < 2000; round++) work();
log(work());

function broken() {
  throw new Error("a patched method was called");
}
Promise.prototype.then = Array.prototype.push = Array.prototype[Symbol.iterator] = broken;
String.prototype.slice = String.prototype.charCodeAt = RegExp.prototype.exec = broken;
log(work());
