// In an ES module's body, promise jobs come before ticks. In a callback, ticks come first.
function race(where) {
  process.nextTick(() => console.log(where, "tick"));
  queueMicrotask(() => console.log(where, "microtask"));
}
race("body");
setImmediate(race, "callback");
