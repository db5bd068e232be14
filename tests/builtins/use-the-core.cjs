// Uses what js/core and js/web provide, with a spy on every standard method, and prints the spies that were called.
// The script calls none itself, unless its argument asks it to prove that the spies work.
const { keys } = Object;
const called = require("./spies.cjs").spyOnEverything();
const { log } = console;
process.on("exit", () => log("called:", keys(called)));
if (process.argv[2] === "call-some") Reflect.set({}, "key", Math.max(...[1]));

function attempt(action) {
  try {
    action();
  } catch (error) {
    log(error.code, error.stack.length > 0);
  }
}

async function useTimers() {
  const promises = require("node:timers/promises");
  clearTimeout(+setTimeout(log, 1, "WRONG").unref().ref().refresh());
  clearImmediate(setImmediate(log, "WRONG"));
  process.nextTick(log, "tick");
  queueMicrotask(() => log("microtask"));
  setTimeout(log, 2 ** 31, "overflowed");
  attempt(() => setTimeout("not a function"));
  log(process.getActiveResourcesInfo().length, await promises.setImmediate("immediate"));
  await promises.scheduler.wait(2);
}

async function useSignals() {
  const controller = new AbortController();
  const signal = AbortSignal.any({ [Symbol.iterator]: () => ownIterator(controller.signal, AbortSignal.timeout(9e6)) });
  signal.addEventListener("abort", (event) => log(event.type), { once: true });
  const wait = require("node:timers/promises").setTimeout(9e6, 0, { signal });
  controller.abort();
  try {
    await wait;
  } catch (error) {
    log(error.code, error.cause.name);
  }
}

function ownIterator(...items) {
  let index = 0;
  return { next: () => ({ done: index === items.length, value: items[index++] }) };
}

async function useEmitters() {
  const { EventEmitter, once } = require("node:events");
  const emitter = new EventEmitter().setMaxListeners(1).on("data", log).prependOnceListener("data", log);
  emitter.emit("data", emitter.eventNames(), emitter.listeners("data").length);
  attempt(() => emitter.removeAllListeners().emit("error", "unheard"));
  log((await once(process, "warning"))[0].name);
}

async function useModules() {
  log(typeof (await import("./imported.mts")).meta.url, require("./imported.mts").doubled);
  attempt(() => require("./missing.cjs"));
}

async function useFailures() {
  const { once } = require("node:events");
  setImmediate(() => {
    throw new RangeError("thrown");
  });
  log((await once(process, "uncaughtException"))[0].message);
  new Promise((_resolve, reject) => reject("rejected"));
  log((await once(process, "unhandledRejection"))[0]);
  const timer = setTimeout(log, 5000, "WRONG");
  process.once("SIGUSR2", () => clearTimeout(timer)).kill(process.pid, "SIGUSR2");
  log(process.hrtime().length, typeof process.uptime(), typeof process.env.PATH, typeof process.cwd());
}

async function main() {
  const uses = [useTimers, useSignals, useEmitters, useModules, useFailures];
  for (let index = 0; index < uses.length; index++) await uses[index]();
  log("done");
}
main();
