declare namespace NodeJS {
  interface RefCounted {
    ref(): this;
    /** Stops holding the loop, which is not cancelling. In the app profile it changes only hasRef(). */
    unref(): this;
  }

  interface Timeout extends RefCounted, Disposable {
    hasRef(): boolean;
    /** Restarts the delay from now, even after the timer has fired. A cleared timer stays cancelled. */
    refresh(): this;
    close(): this;
    /** An id that clearTimeout() takes. */
    [Symbol.toPrimitive](): number;
  }

  interface Immediate extends RefCounted, Disposable {
    hasRef(): boolean;
  }
}

declare var setImmediate: typeof import("node:timers").setImmediate;
declare var clearTimeout: typeof import("node:timers").clearTimeout;
declare var clearInterval: typeof import("node:timers").clearInterval;
declare var clearImmediate: typeof import("node:timers").clearImmediate;
declare function queueMicrotask(callback: () => void): void;

declare module "node:timers" {
  export * as promises from "node:timers/promises";

  export function setTimeout<Args extends unknown[]>(
    callback: (this: NodeJS.Timeout, ...args: Args) => void,
    delay?: number,
    ...args: Args
  ): NodeJS.Timeout;
  export function setTimeout(callback: (value: undefined) => void, delay?: number): NodeJS.Timeout;
  export function setInterval<Args extends unknown[]>(
    callback: (this: NodeJS.Timeout, ...args: Args) => void,
    delay?: number,
    ...args: Args
  ): NodeJS.Timeout;
  export function setImmediate<Args extends unknown[]>(
    callback: (this: NodeJS.Immediate, ...args: Args) => void,
    ...args: Args
  ): NodeJS.Immediate;
  export function setImmediate(callback: (value: undefined) => void): NodeJS.Immediate;

  export function clearTimeout(timer: NodeJS.Timeout | number | string | null | undefined): void;
  export function clearInterval(timer: NodeJS.Timeout | number | string | null | undefined): void;
  export function clearImmediate(immediate: NodeJS.Immediate | number | null | undefined): void;
}

declare module "node:timers/promises" {
  interface TimerOptions {
    /** An abort rejects with an AbortError whose `cause` is the signal's reason. */
    signal?: AbortSignal;
    /** False lets the script end while this still waits. */
    ref?: boolean;
  }

  function setTimeout<Value = void>(delay?: number, value?: Value, options?: TimerOptions): Promise<Value>;
  function setImmediate<Value = void>(value?: Value, options?: TimerOptions): Promise<Value>;
  function setInterval<Value = void>(delay?: number, value?: Value, options?: TimerOptions): AsyncGenerator<Value>;

  const scheduler: {
    wait(delay: number, options?: TimerOptions): Promise<void>;
    yield(): Promise<void>;
  };
}

declare module "tickloop:timers" {
  import type { TimerOptions } from "node:timers/promises";

  /**
   * Yields beat numbers from 1. Beat N is due N periods after the start, so it does not drift. A late reader gets one
   * overdue beat, and the rest are skipped.
   */
  function every(period: number, options?: TimerOptions): AsyncGenerator<number>;
}
