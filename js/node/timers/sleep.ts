// The promise forms of setTimeout and setImmediate. What their executors throw rejects the promise.
import type { Callback } from "../../core/internal/validate.ts";
import { coerceDelay } from "../../core/timers/delay.ts";
import { clearImmediate, startImmediate } from "../../core/timers/immediate.ts";
import { FOREGROUND, REF } from "../../core/timers/table.ts";
import { cancel, startTimer } from "../../core/timers/timeout.ts";
import { readOptions, makeAbortable, timerFlags, validateDelay } from "./wait.ts";

let newestResolve: Callback | undefined;

function noteResolve(resolve: unknown): void {
  newestResolve = resolve as Callback;
}

export function setTimeout<Value>(after: unknown, value: Value, options: unknown = undefined): Promise<Value> {
  if (typeof after !== "number" || value !== undefined || options !== undefined) return sleep(after, value, options);
  // The usual call makes no executor of its own, which is a tenth of what it would cost.
  const promise = new Promise<Value>(noteResolve);
  const resolve = newestResolve as Callback;
  newestResolve = undefined;
  try {
    startTimer(resolve, coerceDelay(after), undefined, null, FOREGROUND | REF);
  } catch (error) {
    return Promise.reject(error);
  }
  return promise;
}

function sleep<Value>(after: unknown, value: Value, options: unknown): Promise<Value> {
  return new Promise((resolve, reject) => {
    validateDelay(after);
    const wait = readOptions(options);
    const args = value === undefined ? undefined : [value];
    const timer = startTimer(resolve as Callback, coerceDelay(after), args, null, timerFlags(wait));
    if (wait.signal !== undefined) timer._onTimeout = makeAbortable(wait.signal, timer, cancel, resolve, reject);
  });
}

export function setImmediate<Value>(value: Value, options: unknown = undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const { signal, ref } = readOptions(options);
    const immediate = startImmediate(resolve as Callback, value === undefined ? undefined : [value], ref);
    if (signal !== undefined)
      immediate._onImmediate = makeAbortable(signal, immediate, clearImmediate, resolve, reject);
  });
}
