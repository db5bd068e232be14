import { defineLazy } from "../core/internal/primordials.ts";
import defer * as entries from "../web/performance/entries.ts";
import defer * as observers from "../web/performance/observer.ts";
import defer * as resources from "../web/performance/resources.ts";
import defer * as utilization from "../web/performance/utilization.ts";
import defer * as histograms from "./perf_hooks/histogram.ts";
import { Performance, performance } from "../web/performance/performance.ts";

const hooks = { Performance, performance };
defineLazy(hooks, "PerformanceEntry", () => entries.PerformanceEntry, true);
defineLazy(hooks, "PerformanceMark", () => entries.PerformanceMark, true);
defineLazy(hooks, "PerformanceMeasure", () => entries.PerformanceMeasure, true);
defineLazy(hooks, "PerformanceObserver", () => observers.PerformanceObserver, true);
defineLazy(hooks, "PerformanceObserverEntryList", () => observers.PerformanceObserverEntryList, true);
defineLazy(hooks, "PerformanceResourceTiming", () => resources.PerformanceResourceTiming, true);
defineLazy(hooks, "createHistogram", () => histograms.createHistogram, true);
defineLazy(hooks, "monitorEventLoopDelay", () => histograms.monitorEventLoopDelay, true);
defineLazy(hooks, "eventLoopUtilization", () => utilization.eventLoopUtilization, true);

export default hooks;
