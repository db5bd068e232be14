// flags: --clock virtual
// The monitor, then the listener, get the error and its origin, and the loop goes on.
process.on("uncaughtException", (error, origin) => console.log("listener", error.code ?? error.message, origin));
process.on("uncaughtExceptionMonitor", (_error, origin) => console.log("monitor", origin));
const fail = (message) => () => {
  throw new Error(message);
};
setImmediate(() => process.nextTick(fail("tick")));
setTimeout(() => queueMicrotask(fail("microtask")), 30);
setTimeout(() => Promise.reject(new Error("rejected")), 60);
setTimeout(() => Promise.reject("no error"), 90);
