// Timers that work for something else, such as a timeout signal. They never hold the loop, in any profile.
import { cancel, startTimer, type Timeout } from "./timeout.ts";
import { coerceDelay } from "./delay.ts";

export function setBackgroundTimeout(callback: () => void, delayMs: number): Timeout {
  return startTimer(callback, coerceDelay(delayMs), undefined, null, 0);
}

export function clearBackgroundTimeout(timeout: Timeout): void {
  cancel(timeout);
}
