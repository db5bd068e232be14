import { defineLazy } from "../internal/primordials.ts";
import defer * as entries from "../performance/entries.ts";
import defer * as observers from "../performance/observer.ts";
import { Performance, performance } from "../performance/performance.ts";

const hooks = { Performance, performance };
defineLazy(hooks, "PerformanceEntry", () => entries.PerformanceEntry, true);
defineLazy(hooks, "PerformanceMark", () => entries.PerformanceMark, true);
defineLazy(hooks, "PerformanceMeasure", () => entries.PerformanceMeasure, true);
defineLazy(hooks, "PerformanceObserver", () => observers.PerformanceObserver, true);
defineLazy(hooks, "PerformanceObserverEntryList", () => observers.PerformanceObserverEntryList, true);

export default hooks;
