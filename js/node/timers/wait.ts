// What every promise-based wait shares: its options, and being cut short by a signal.
import { AbortError } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateBoolean, validateNumber, validateObject } from "../../core/internal/validate.ts";
import { afterThisJob } from "../../core/loop/ticks.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import defer * as errors from "./abort-error.ts";
import { FOREGROUND, REF } from "../../core/timers/table.ts";

export interface WaitOptions {
  readonly signal: SignalLike | undefined;
  readonly ref: boolean;
}

const DEFAULT_OPTIONS: WaitOptions = { signal: undefined, ref: true };

export function abortError(signal: SignalLike): Error {
  return new AbortError(undefined, { cause: signal.reason });
}

export function validateDelay(delay: unknown): asserts delay is number | undefined {
  if (delay !== undefined) validateNumber(delay, "delay");
}

/** Throws if the options are bad, or if their signal has already been aborted. */
export function readOptions(options: unknown): WaitOptions {
  if (options === undefined) return DEFAULT_OPTIONS;
  validateObject(options, "options");
  const { signal, ref = true } = options as Partial<WaitOptions>;
  validateAbortSignal(signal, "options.signal");
  validateBoolean(ref, "options.ref");
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

export function timerFlags({ ref }: WaitOptions): number {
  return ref ? FOREGROUND | REF : FOREGROUND;
}

/**
 * Lets an abort cancel the pending `handle`. Returns the callback for it to run in place of `resolve`, which leaves no
 * listener behind.
 */
export function makeAbortable<Handle, Value>(
  signal: SignalLike,
  handle: Handle,
  cancel: (handle: Handle) => void,
  resolve: (value: Value) => void,
  reject: (error: unknown) => void,
): (value: Value) => void {
  let subscription: aborts.Subscription;
  try {
    subscription = aborts.onAbort(signal, () => {
      cancel(handle);
      // As in Node, the promise rejects after abort() returns. By then it usually has its handler; one that is rejected
      // without is kept, with its error, until the last microtask has run.
      const error = errors.errorForAbort(signal);
      afterThisJob(() => reject(error));
    });
  } catch (error) {
    cancel(handle);
    throw error;
  }
  return (value) => {
    subscription.remove();
    resolve(value);
  };
}
