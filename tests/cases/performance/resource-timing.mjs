// What undici's own fetch calls for each request. The timeline keeps only so many, and observers hear of them all.
import { PerformanceObserver, PerformanceResourceTiming } from "node:perf_hooks";

new PerformanceObserver((list) => console.log("observed", list.getEntries().length)).observe({ type: "resource" });

const { markResourceTiming } = performance;
const timing = { startTime: 2, endTime: 7, postRedirectStartTime: 3, encodedBodySize: 10, decodedBodySize: 20 };
const mark = () => markResourceTiming(timing, "http://a.test/", "fetch", globalThis, "", {}, 200);

const entry = mark();
const { name, entryType, duration, fetchStart, transferSize, responseStatus } = entry.toJSON();
console.log(
  entry instanceof PerformanceResourceTiming,
  name,
  entryType,
  duration,
  fetchStart,
  transferSize,
  responseStatus,
);
for (let count = 0; count < 300; count++) mark();
console.log(performance.getEntriesByType("resource").length);
performance.clearResourceTimings();
console.log(performance.getEntriesByType("resource").length);
