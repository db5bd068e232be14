// A rejection is unhandled only once ticks and microtasks are both done. A later handler is reported too.
process.on("unhandledRejection", (reason, promise) => console.log("unhandled", reason, promise instanceof Promise));
process.on("rejectionHandled", (promise) => console.log("handled late", promise === late || promise === awaited));
const inTime = Promise.reject("WRONG");
queueMicrotask(() => process.nextTick(() => inTime.catch(() => console.log("caught in time"))));
const late = Promise.reject("late");
const awaited = Promise.reject("awaited");
setImmediate(() => console.log("only looked:", late.constructor === Promise));
setImmediate(() => late.catch(() => console.log("caught late")));
setImmediate(async () => {
  try {
    await awaited;
  } catch {
    console.log("caught by await");
  }
});
