// The `performance` global. Most scripts only read its clock, so marks and measures load on first use.
import { codedError } from "../../core/internal/errors.ts";
import { defineProperty } from "../../core/internal/primordials.ts";
import { now, timeOrigin } from "../../core/loop/clock.ts";
import type { MarkOptions, PerformanceEntry } from "./entries.ts";
import defer * as resources from "./resources.ts";
import defer * as timeline from "./timeline.ts";
import defer * as utilization from "./utilization.ts";

export class Performance {
  constructor() {
    throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
  }

  now(): number {
    return now();
  }

  get timeOrigin(): number {
    return timeOrigin;
  }

  mark(...args: [name: string, options?: MarkOptions]): PerformanceEntry {
    return timeline.mark(...args);
  }

  measure(...args: Parameters<typeof timeline.measure>): PerformanceEntry {
    return timeline.measure(...args);
  }

  clearMarks(name?: string): void {
    timeline.clear("mark", name);
  }

  clearMeasures(name?: string): void {
    timeline.clear("measure", name);
  }

  markResourceTiming(...args: Parameters<typeof resources.markResourceTiming>): PerformanceEntry {
    return resources.markResourceTiming(...args);
  }

  clearResourceTimings(name?: string): void {
    timeline.clear("resource", name);
  }

  setResourceTimingBufferSize(most: number): void {
    timeline.resources.most = most >>> 0;
  }

  getEntries(): PerformanceEntry[] {
    return timeline.find();
  }

  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return timeline.find(type, `${name}`);
  }

  getEntriesByType(type: string): PerformanceEntry[] {
    return timeline.find(`${type}`);
  }

  eventLoopUtilization(...args: Parameters<typeof utilization.eventLoopUtilization>): utilization.Utilization {
    return utilization.eventLoopUtilization(...args);
  }

  toJSON(): object {
    return { timeOrigin };
  }

  [Symbol.for("nodejs.util.inspect.custom")](_depth: number, options: object, inspect: (...args: unknown[]) => string) {
    return `Performance ${inspect({ timeOrigin }, options)}`;
  }
}
defineProperty(Performance.prototype, Symbol.toStringTag, { value: "Performance", configurable: true });

export const performance: Performance = Object.create(Performance.prototype);
