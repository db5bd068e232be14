// The runner's timers, which are on the script's clock, hold nothing, belong to no test and appear in no report.
import { runInContext } from "../../core/async/current.ts";
import { setBackgroundTimeout } from "../../core/timers/background.ts";
import type { Timeout } from "../../core/timers/timeout.ts";

const own = new WeakSet<object>();

export function setOwnTimeout(callback: () => void, delayMs: number): Timeout {
  const timer = runInContext(undefined, () => setBackgroundTimeout(callback, Math.max(1, delayMs)));
  own.add(timer);
  return timer;
}

export function isOwnTimer(work: object): boolean {
  return own.has(work);
}
