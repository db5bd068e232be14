// flags: --clock virtual
// Built-ins keep working, and keep loading, after a script has broken every prototype and deleted every global.
const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, queueMicrotask, Reflect } = globalThis;
const lazy = {};
for (const name of ["console", "process", "AbortController"]) {
  lazy[name] = Object.getOwnPropertyDescriptor(globalThis, name).get;
}
const global = globalThis;
const targets = [Array, Map, Set, WeakMap, Promise, Function, Date, String].flatMap((type) => [type, type.prototype]);
targets.push(Object.getPrototypeOf([][Symbol.iterator]()), Math, JSON, Object, Number);
const keys = targets.map((target) => Reflect.ownKeys(target));
const names = Reflect.ownKeys(global);
function broken() {
  throw "a patched function was called";
}
for (let at = 0; at < targets.length; at++) {
  for (let index = 0; index < keys[at].length; index++) {
    const key = keys[at][index];
    const isMethod = typeof Reflect.getOwnPropertyDescriptor(targets[at], key).value === "function";
    if (isMethod && key !== "constructor" && key !== "prototype") Reflect.set(targets[at], key, broken);
  }
}
for (let index = 0; index < names.length; index++) Reflect.deleteProperty(global, names[index]);

const { log } = lazy.console();
const process = lazy.process();
const promises = require("node:timers/promises");
process.on("exit", (code) => log("exit", code));
process.on("uncaughtException", (error) => log("caught", error));
process.on("unhandledRejection", (reason) => log("unhandled", reason));
process.nextTick(log, "tick");
queueMicrotask(() => log("microtask"));
setImmediate(log, "immediate");
clearTimeout(+setTimeout(log, 1, "WRONG"));
const interval = setInterval(() => {
  clearInterval(interval);
  throw "beat";
}, 2);
setTimeout(async () => {
  log(await promises.setTimeout(1, "slept"));
  const control = new (lazy.AbortController())();
  const wait = promises.setTimeout(5000, 0, { signal: control.signal });
  control.abort();
  try {
    await wait;
  } catch (error) {
    log(error.code, error.cause.name);
  }
  for await (const beat of promises.setInterval(1, "iterated")) throw beat;
}, 5).refresh();
