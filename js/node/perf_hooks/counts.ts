// What a histogram has counted. As in Node, it keeps each value only to so many significant figures: values share a
// bucket, whose width doubles with each power of two.

export class Counts {
  /** By the lowest value of each bucket. */
  readonly #buckets = new Map<number, number>();
  readonly #narrowest: number;
  readonly #bucketsInOctave: number;
  readonly #highest: number;
  total = 0;
  /** How many values were too large to count. */
  exceeds = 0;

  constructor(lowest: number, highest: number, figures: number) {
    this.#narrowest = 2 ** Math.floor(Math.log2(lowest));
    this.#bucketsInOctave = 2 ** Math.ceil(Math.log2(10 ** figures));
    this.#highest = highest;
  }

  widthAt(value: number): number {
    return Math.max(this.#narrowest, 2 ** Math.floor(Math.log2(value)) / this.#bucketsInOctave);
  }

  record(value: number, times = 1): void {
    if (value > this.#highest) {
      this.exceeds += times;
      return;
    }
    const bucket = value - (value % this.widthAt(value));
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? 0) + times);
    this.total += times;
  }

  reset(): void {
    this.#buckets.clear();
    this.total = 0;
    this.exceeds = 0;
  }

  /** Each bucket's lowest value and its count, in order. */
  sorted(): [lowest: number, count: number][] {
    return [...this.#buckets].sort(([left], [right]) => left - right);
  }

  highestOf(bucket: number): number {
    return bucket + this.widthAt(bucket) - 1;
  }

  /** The lowest value of the bucket that holds the value of that rank, counting from 1. Zero if there is none. */
  bucketOfRank(rank: number): number {
    let seen = 0;
    for (const [bucket, count] of this.sorted()) {
      seen += count;
      if (seen >= rank) return bucket;
    }
    return 0;
  }

  /** The mean of what `measure` gives for the middle of each value's bucket. */
  meanOf(measure: (value: number) => number): number {
    let sum = 0;
    for (const [bucket, count] of this.#buckets) sum += measure(bucket + Math.floor(this.widthAt(bucket) / 2)) * count;
    return sum / this.total;
  }
}
