// The time and the timers that mock.timers moves by hand.
import { MAX_DELAY } from "../../../core/timers/delay.ts";
import type { Body } from "../step.ts";

/** As in Node, it always says that it has a ref, and refresh() does nothing. */
export class Timeout {
  readonly #clock: MockClock;

  constructor(
    clock: MockClock,
    readonly id: number,
    readonly callback: Body,
    public runAt: number,
    readonly interval: number | undefined,
    readonly args: unknown[],
  ) {
    this.#clock = clock;
  }

  hasRef(): boolean {
    return true;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  refresh(): this {
    return this;
  }

  close(): this {
    this.#clock.clear(this);
    return this;
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** Puts an immediate ahead of a timeout of zero. */
export const IMMEDIATELY = -1;

/** Those of each mock.timers that is enabled. */
export const runningClocks = new Set<MockClock>();

export class MockClock {
  /** The last to be due comes first. */
  readonly #queue: Timeout[] = [];
  #lastId = 0;

  constructor(public now: number) {}

  get armedCount(): number {
    return this.#queue.length;
  }

  /** How far off the last timer is, if there is one. */
  get longestWait(): number | undefined {
    return this.#queue.length === 0 ? undefined : Math.max(0, this.#queue[0].runAt - this.now);
  }

  arm(callback: Body, delay: unknown, repeats: boolean, args: unknown[]): Timeout {
    const wait = Number(delay) > MAX_DELAY ? 1 : Number(delay) || 0;
    const interval = repeats ? Math.max(1, wait) : undefined;
    const timer = new Timeout(this, ++this.#lastId, callback, this.now + wait, interval, args);
    this.#insert(timer);
    return timer;
  }

  /** Returns whether it was armed. */
  clear(timer: unknown): boolean {
    if (!(timer instanceof Timeout)) return false;
    const index = this.#indexFor(timer);
    const isArmed = this.#queue[index] === timer;
    if (isArmed) this.#queue.splice(index, 1);
    return isArmed;
  }

  withId(id: unknown): Timeout | undefined {
    return this.#queue.find((timer) => timer.id === id);
  }

  clearAll(): void {
    this.#queue.length = 0;
  }

  /** As in Node, every callback sees the time at the end of the step, and one that throws stays armed. */
  advance(duration: number): void {
    this.now += duration;
    for (let timer = this.#queue.at(-1); timer !== undefined && timer.runAt <= this.now; timer = this.#queue.at(-1)) {
      Reflect.apply(timer.callback, undefined, timer.args);
      if (!this.clear(timer) || timer.interval === undefined) continue;
      timer.runAt += timer.interval;
      this.#insert(timer);
    }
  }

  #insert(timer: Timeout): void {
    this.#queue.splice(this.#indexFor(timer), 0, timer);
  }

  /** Where it is, or belongs. */
  #indexFor({ runAt, id }: Timeout): number {
    let low = 0;
    let high = this.#queue.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.#queue[middle];
      if ((other.runAt - runAt || other.id - id) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
