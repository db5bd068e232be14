// The promise forms of setTimeout and setImmediate. What their executors throw rejects the promise.
import type { Callback } from "../internal/validate.ts";
import { coerceDelay } from "./delay.ts";
import { clearImmediate, startImmediate } from "./immediate.ts";
import { cancel, startTimer } from "./timeout.ts";
import { readOptions, startAbortable, timerFlags, validateDelay } from "./wait.ts";

export function setTimeout<Value>(after: unknown, value: Value, options: unknown = undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    validateDelay(after);
    const wait = readOptions(options);
    const delay = coerceDelay(after);
    const flags = timerFlags(wait);
    if (wait.signal === undefined) {
      startTimer(resolve as Callback, delay, value === undefined ? undefined : [value], null, flags);
    } else {
      const start = (finish: Callback) => startTimer(finish, delay, undefined, null, flags);
      startAbortable(wait.signal, start, cancel, () => resolve(value), reject);
    }
  });
}

export function setImmediate<Value>(value: Value, options: unknown = undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const { signal, ref } = readOptions(options);
    if (signal === undefined) {
      startImmediate(resolve as Callback, value === undefined ? undefined : [value], ref);
    } else {
      const start = (finish: Callback) => startImmediate(finish, undefined, ref);
      startAbortable(signal, start, clearImmediate, () => resolve(value), reject);
    }
  });
}
