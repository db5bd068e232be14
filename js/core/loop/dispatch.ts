// What follows every callback. Its native half is src/boundary/dispatcher.hpp.
import { counters, drainMicrotasks, Counter, shouldYield } from "native:loop";
import { current } from "../async/current.ts";
import { hooks } from "../diagnostics/hooks.ts";
import type { Callback } from "../internal/validate.ts";
import { processRejections } from "./rejections.ts";
import { callGuarded, hasTicks, runTicks } from "./ticks.ts";

const { ATTENTION, CALLBACKS_RUN } = Counter;

/** All ticks, then all microtasks, until both are empty; then unhandled rejections, and again if there were any. */
export function checkpoint(): void {
  do {
    if (hasTicks()) runTicks();
    current.context = null;
    current.call = undefined;
    drainMicrotasks();
    current.context = undefined;
  } while (hasTicks() || processRejections());
  counters[CALLBACKS_RUN]++;
  hooks.observer?.settled();
}

/** Whether to return to the host between two callbacks. */
export function mustYield(): boolean {
  return counters[ATTENTION] !== 0 && shouldYield();
}

/** Runs one callback for C++. When script is already running, its own checkpoint is still to come. */
export function dispatch(callback: Callback, args: unknown[], isNested: boolean): void {
  if (!isNested) hooks.observer?.calling();
  callGuarded(callback, args);
  if (!isNested) checkpoint();
}
