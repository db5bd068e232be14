// The time and the timers that mock.timers moves by hand.
import { MAX_DELAY } from "../../../core/timers/delay.ts";
import type { Body } from "../step.ts";
import { TimerQueue } from "../timer-queue.ts";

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
  #queue = new TimerQueue<Timeout>();
  #lastId = 0;

  constructor(public now: number) {}

  get armedCount(): number {
    return this.#queue.timers.length;
  }

  /** How far off the last timer is, if there is one. */
  get longestWait(): number | undefined {
    if (this.armedCount === 0) return undefined;
    return this.#queue.timers.reduce((wait, { runAt }) => Math.max(wait, runAt - this.now), 0);
  }

  arm(callback: Body, delay: unknown, repeats: boolean, args: unknown[]): Timeout {
    const wait = Number(delay) > MAX_DELAY ? 1 : Number(delay) || 0;
    const interval = repeats ? Math.max(1, wait) : undefined;
    const timer = new Timeout(this, ++this.#lastId, callback, this.now + wait, interval, args);
    this.#queue.add(timer);
    return timer;
  }

  /** Returns whether it was armed. */
  clear(timer: unknown): boolean {
    return timer instanceof Timeout && this.#queue.remove(timer);
  }

  withId(id: unknown): Timeout | undefined {
    return this.#queue.withId(id);
  }

  clearAll(): void {
    this.#queue = new TimerQueue();
  }

  /** As in Node, every callback sees the time at the end of the step, and one that throws stays armed. */
  advance(duration: number): void {
    this.now += duration;
    while (this.armedCount > 0 && this.#queue.timers[0].runAt <= this.now) {
      const timer = this.#queue.timers[0];
      Reflect.apply(timer.callback, undefined, timer.args);
      if (!this.clear(timer) || timer.interval === undefined) continue;
      timer.runAt += timer.interval;
      this.#queue.add(timer);
    }
  }
}
