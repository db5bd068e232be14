// process.nextTick and queueMicrotask.
import { type Context, current } from "../async/current.ts";
import { apply, defineHidden } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { type Callback, validateFunction } from "../internal/validate.ts";
import defer * as uncaught from "../process/uncaught.ts";

interface Tick {
  readonly callback: Callback;
  readonly args: unknown[];
  readonly context: Context;
  next: Tick | undefined;
}

let first: Tick | undefined;
let last: Tick | undefined;
let closed = false;

// With no constructor for `then` to look up, it cannot be led to a script's own class of promise.
const resolved = Promise.resolve();
defineHidden(resolved, "constructor", undefined);

/** Calls a script's callback, and treats what it throws as an uncaught error. */
export function callGuarded(callback: Callback, args?: unknown[]): void {
  try {
    // A plain call costs a quarter of what apply() does.
    if (args === undefined || args.length === 0) callback();
    else apply(callback, undefined, args);
  } catch (error) {
    uncaught.reportUncaught(error);
  }
}

/** A microtask for a built-in's own job, which does not throw. */
export function afterThisJob(job: () => void): void {
  resolved.then(job);
}

export function queueMicrotask(callback: unknown): void {
  validateFunction(callback, "callback");
  resolved.then(() => callGuarded(callback));
}

export function nextTick(callback: unknown, ...args: unknown[]): void {
  validateFunction(callback, "callback");
  if (closed) return;
  if (settings.ticksAreMicrotasks) {
    resolved.then(() => callGuarded(callback, args));
    return;
  }
  const tick: Tick = { callback, args, context: current.context ?? undefined, next: undefined };
  if (last === undefined) first = tick;
  else last.next = tick;
  last = tick;
}

export function hasTicks(): boolean {
  return first !== undefined;
}

/** Runs ticks until there are none, including those that they queue. */
export function runTicks(): void {
  while (first !== undefined) {
    const tick = first;
    first = tick.next;
    tick.next = undefined;
    if (first === undefined) last = undefined;
    current.context = tick.context;
    callGuarded(tick.callback, tick.args);
  }
}

/** No tick is queued once the script has begun to exit. */
export function setTicksClosed(value: boolean): void {
  closed = value;
}
