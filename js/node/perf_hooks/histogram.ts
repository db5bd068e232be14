// createHistogram() and monitorEventLoopDelay(). Their times are nanoseconds on the script's clock.
import { invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateInteger, validateNumber, validateObject } from "../../core/internal/validate.ts";
import { now } from "../../core/loop/clock.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import type { Timeout } from "../../core/timers/timeout.ts";
import { customInspect, type InspectOptions, showFields } from "../../web/webidl.ts";
import { Counts } from "./counts.ts";

const COUNTS = Symbol("counts");
const LARGEST_INTEGER = 2n ** 63n - 1n;

class Histogram {
  readonly [COUNTS]: Counts;

  constructor(counts: Counts) {
    this[COUNTS] = counts;
  }

  get count(): number {
    return this[COUNTS].total;
  }

  get min(): number {
    return this.count === 0 ? Number(LARGEST_INTEGER) : this[COUNTS].bucketOfRank(1);
  }

  get max(): number {
    return this.count === 0 ? 0 : this.percentile(100);
  }

  get mean(): number {
    return this[COUNTS].meanOf((value) => value);
  }

  get stddev(): number {
    const { mean } = this;
    return Math.sqrt(this[COUNTS].meanOf((value) => (value - mean) ** 2));
  }

  get exceeds(): number {
    return this[COUNTS].exceeds;
  }

  percentile(percentile: number): number {
    validateNumber(percentile, "percentile");
    if (!(percentile > 0 && percentile <= 100)) throw outOfRange("percentile", "> 0 && <= 100", percentile);
    const counts = this[COUNTS];
    return counts.highestOf(counts.bucketOfRank(Math.round((percentile / 100) * this.count)));
  }

  /** Each percentile halves the distance to 100, until one lies in the last bucket. */
  get percentiles(): Map<number, number> {
    const counts = this[COUNTS];
    const last = counts.bucketOfRank(this.count);
    const percentiles = new Map<number, number>();
    for (let rest = 100; this.count > 0; rest /= 2) {
      const bucket = counts.bucketOfRank(((100 - rest) / 100) * this.count);
      percentiles.set(100 - rest, bucket);
      if (bucket === last) break;
    }
    return percentiles.set(100, last);
  }

  get countBigInt(): bigint {
    return BigInt(this.count);
  }

  get minBigInt(): bigint {
    return this.count === 0 ? LARGEST_INTEGER : BigInt(this.min);
  }

  get maxBigInt(): bigint {
    return BigInt(this.max);
  }

  get exceedsBigInt(): bigint {
    return BigInt(this.exceeds);
  }

  percentileBigInt(percentile: number): bigint {
    return BigInt(this.percentile(percentile));
  }

  get percentilesBigInt(): Map<number, bigint> {
    return new Map([...this.percentiles].map(([percentile, value]) => [percentile, BigInt(value)]));
  }

  reset(): void {
    this[COUNTS].reset();
  }

  toJSON(): object {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return depth < 0 ? this : showFields(this, { min, max, mean, exceeds, stddev, count, percentiles }, options);
  }
}

/** Records the time from each mark to the next. */
class Stopwatch {
  #lastMark: number | undefined;

  mark(counts: Counts): void {
    const time = now();
    if (this.#lastMark !== undefined) counts.record(Math.round((time - this.#lastMark) * 1e6));
    this.#lastMark = time;
  }
}

function toInteger(value: unknown, name: string, lowest: number): number {
  if (typeof value === "bigint") {
    if (value < lowest || value > LARGEST_INTEGER)
      throw outOfRange(name, `>= ${lowest} && <= ${LARGEST_INTEGER}`, value);
    return Number(value);
  }
  validateInteger(value, name, lowest);
  return value;
}

class RecordableHistogram extends Histogram {
  #stopwatch = new Stopwatch();

  record(value: number | bigint): void {
    this[COUNTS].record(toInteger(value, "val", 1));
  }

  recordDelta(): void {
    this.#stopwatch.mark(this[COUNTS]);
  }

  add(other: RecordableHistogram): void {
    if (Object(other) !== other || !(#stopwatch in other)) {
      throw invalidArgType("other", "an instance of RecordableHistogram", other);
    }
    this[COUNTS].exceeds += other.exceeds;
    for (const [value, count] of other[COUNTS].sorted()) this[COUNTS].record(value, count);
  }

  override reset(): void {
    super.reset();
    this.#stopwatch = new Stopwatch();
  }
}

export function createHistogram(options: { lowest?: unknown; highest?: unknown; figures?: number } = {}): Histogram {
  validateObject(options, "options");
  const { lowest: givenLowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const lowest = toInteger(givenLowest, "options.lowest", 1);
  const most = toInteger(highest, "options.highest", 2 * lowest);
  validateInteger(figures, "options.figures", 1, 5);
  return new RecordableHistogram(new Counts(lowest, most, figures));
}

/** Counts the time between the beats of a timer that never holds the loop. */
class IntervalHistogram extends Histogram {
  readonly #resolution: number;
  #timer: Timeout | undefined;

  constructor(resolution: number) {
    super(new Counts(1000, Number.MAX_SAFE_INTEGER, 3));
    this.#resolution = resolution;
  }

  /** Returns false if it is running already. */
  enable(): boolean {
    if (this.#timer !== undefined) return false;
    const stopwatch = new Stopwatch();
    this.#timer = setBackgroundTimeout(() => {
      stopwatch.mark(this[COUNTS]);
      this.#timer?.refresh();
    }, this.#resolution);
    return true;
  }

  disable(): boolean {
    if (this.#timer === undefined) return false;
    clearBackgroundTimeout(this.#timer);
    this.#timer = undefined;
    return true;
  }

  [Symbol.dispose](): void {
    this.disable();
  }
}

export function monitorEventLoopDelay(options: { resolution?: number } = {}): Histogram {
  validateObject(options, "options");
  const { resolution = 10 } = options;
  validateInteger(resolution, "options.resolution", 1);
  return new IntervalHistogram(resolution);
}
