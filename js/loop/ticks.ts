// process.nextTick and queueMicrotask.
import { apply, defineHidden, promiseThen } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { type Callback, validateFunction } from "../internal/validate.ts";
import defer * as uncaught from "../process/uncaught.ts";

interface Tick {
  readonly callback: Callback;
  readonly args: unknown[];
  next: Tick | undefined;
}

let first: Tick | undefined;
let last: Tick | undefined;
let closed = false;

const NO_ARGUMENTS: unknown[] = [];

// With no constructor to look up, `then` cannot be led to a patched Promise.
const resolved = Promise.resolve();
defineHidden(resolved, "constructor", undefined);

/** Calls a script's callback, and treats what it throws as an uncaught error. */
export function callGuarded(callback: Callback, receiver: unknown, args: unknown[] | undefined): void {
  try {
    if (args === undefined) apply(callback, receiver, NO_ARGUMENTS);
    else apply(callback, receiver, args);
  } catch (error) {
    uncaught.reportUncaught(error);
  }
}

/** A microtask for a built-in's own job, which does not throw. */
export function afterThisJob(job: () => void): void {
  promiseThen(resolved, job);
}

export function queueMicrotask(callback: unknown): void {
  validateFunction(callback, "callback");
  promiseThen(resolved, () => callGuarded(callback, undefined, undefined));
}

export function nextTick(callback: unknown, ...args: unknown[]): void {
  validateFunction(callback, "callback");
  if (closed) return;
  if (settings.ticksAreMicrotasks) {
    promiseThen(resolved, () => callGuarded(callback, undefined, args));
    return;
  }
  const tick: Tick = { callback, args, next: undefined };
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
    callGuarded(tick.callback, undefined, tick.args);
  }
}

/** No tick is queued once the script has begun to exit. */
export function setTicksClosed(value: boolean): void {
  closed = value;
}
