// `exit` fires once with _exiting set. Microtasks that it queues run; ticks and timers do not.
console.log(process._exiting);
process.exitCode = 4;
process.on("beforeExit", (code) => console.log("beforeExit", code));
process.on("exit", (code) => {
  console.log("exit", code, process._exiting);
  queueMicrotask(() => console.log("microtask"));
  process.nextTick(() => console.log("WRONG"));
  setTimeout(() => console.log("WRONG"), 1);
  setImmediate(() => console.log("WRONG"));
});
