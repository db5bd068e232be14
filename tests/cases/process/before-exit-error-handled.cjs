// A handled error from `beforeExit`, its ticks or its promises gives the loop another turn, so the event comes again.
const failures = [
  () => {
    throw new Error("listener");
  },
  () =>
    process.nextTick(() => {
      throw new Error("tick");
    }),
  () => Promise.reject(new Error("promise")),
];
process.on("uncaughtException", (error, origin) => console.log(origin, error.message));
process.on("beforeExit", () => {
  console.log("beforeExit");
  failures.shift()?.();
});
process.on("beforeExit", () => console.log("second listener"));
process.on("exit", (code) => console.log("exit", code));
