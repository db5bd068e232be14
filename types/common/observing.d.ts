// Measuring and watching a script.

declare var performance: typeof import("node:perf_hooks").performance;
declare var PerformanceEntry: typeof import("node:perf_hooks").PerformanceEntry;
declare var PerformanceObserver: typeof import("node:perf_hooks").PerformanceObserver;

declare module "node:perf_hooks" {
  class PerformanceEntry {
    protected constructor();
    readonly name: string;
    readonly entryType: "mark" | "measure" | "resource";
    readonly startTime: number;
    readonly duration: number;
    readonly detail: unknown;
  }

  interface Entries {
    getEntries(): PerformanceEntry[];
    getEntriesByName(name: string, type?: string): PerformanceEntry[];
    getEntriesByType(type: string): PerformanceEntry[];
  }

  interface Performance extends Entries {
    /** Milliseconds since `timeOrigin`. On the virtual and manual clocks it starts at 1000. */
    now(): number;
    readonly timeOrigin: number;
    mark(name: string, options?: { startTime?: number; detail?: unknown }): PerformanceEntry;
    measure(name: string, startMark?: string, endMark?: string): PerformanceEntry;
    measure(
      name: string,
      options: { start?: string | number; end?: string | number; duration?: number; detail?: unknown },
    ): PerformanceEntry;
    clearMarks(name?: string): void;
    clearMeasures(name?: string): void;
    clearResourceTimings(name?: string): void;
    toJSON(): { timeOrigin: number };
    eventLoopUtilization: typeof eventLoopUtilization;
  }

  interface Utilization {
    idle: number;
    active: number;
    utilization: number;
  }

  interface Histogram extends Readonly<Record<"count" | "min" | "max" | "mean" | "stddev" | "exceeds", number>> {
    readonly percentiles: Map<number, number>;
    percentile(percentile: number): number;
    reset(): void;
  }

  interface RecordableHistogram extends Histogram {
    record(value: number | bigint): void;
    recordDelta(): void;
    add(other: RecordableHistogram): void;
  }

  function eventLoopUtilization(earlier?: Utilization, earliest?: Utilization): Utilization;
  function createHistogram(options?: { lowest?: number; highest?: number; figures?: number }): RecordableHistogram;
  /** Its values are nanoseconds. */
  function monitorEventLoopDelay(options?: {
    resolution?: number;
  }): Histogram & Record<"enable" | "disable", () => boolean>;

  class PerformanceObserver {
    constructor(callback: (entries: Entries, observer: PerformanceObserver) => void);
    observe(options: { entryTypes: string[] } | { type: string; buffered?: boolean }): void;
    takeRecords(): PerformanceEntry[];
    disconnect(): void;
  }

  const performance: Performance;
}

declare module "node:diagnostics_channel" {
  type Name = string | symbol;
  type Subscriber = (message: any, name: Name) => void;
  type Stage = "start" | "end" | "asyncStart" | "asyncEnd" | "error";

  class Channel {
    private constructor();
    readonly name: Name;
    readonly hasSubscribers: boolean;
    publish(message: unknown): void;
    subscribe(subscriber: Subscriber): void;
    unsubscribe(subscriber: Subscriber): boolean;
  }

  interface TracingChannel extends Record<Stage, Channel> {
    readonly hasSubscribers: boolean;
    subscribe(subscribers: Partial<Record<Stage, Subscriber>>): void;
    unsubscribe(subscribers: Partial<Record<Stage, Subscriber>>): boolean;
    traceSync<Result>(work: () => Result, context?: object): Result;
    tracePromise<Result>(work: () => Promise<Result>, context?: object): Promise<Result>;
  }

  function channel(name: Name): Channel;
  function tracingChannel(name: string): TracingChannel;
  function hasSubscribers(name: Name): boolean;
  function subscribe(name: Name, subscriber: Subscriber): void;
  function unsubscribe(name: Name, subscriber: Subscriber): boolean;
}
