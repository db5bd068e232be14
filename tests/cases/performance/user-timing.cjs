// Marks and measures are kept in order of start, and observers get them in one batch from an immediate.
const { PerformanceObserver, performance: fromModule } = require("node:perf_hooks");

const brief = (entries) => entries.map(({ name, startTime, duration }) => `${name} ${startTime}+${duration}`);
const observer = new PerformanceObserver((list) => {
  console.log("observed", brief(list.getEntries()));
  observer.disconnect();
});
observer.observe({ entryTypes: ["measure"] });

performance.mark("late", { startTime: 30 });
console.log(performance.mark("early", { startTime: 10, detail: { id: 1 } }));
console.log(JSON.stringify(performance.measure("between", "early", "late")));
performance.measure("from", { start: "late", duration: 5 });
performance.measure("until", { end: 8, duration: 3 });
console.log(brief(performance.getEntries()), brief(performance.getEntriesByName("late", "mark")));
performance.clearMarks("early");
performance.clearMeasures();
console.log(brief(performance.getEntries()), fromModule === performance);

const mistakes = [
  () => performance.measure("gone", "early"),
  () => performance.measure("all", { start: 1, end: 2, duration: 1 }),
  () => performance.mark("negative", { startTime: -1 }),
  () => performance.mark(),
];
for (const mistake of mistakes) {
  try {
    console.log(mistake());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
Promise.resolve().then(() => console.log("microtask"));
