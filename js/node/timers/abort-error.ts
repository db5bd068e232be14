// The error of a wait that is cut short while it is pending.
//
// Errors are most of what a cancellation costs. An abort with no reason has just captured this very stack, so the error
// shares its frames, and the reason itself is not made until somebody reads `cause`.
import { errorWithFramesOf } from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { defineHidden, defineProperty, getPrototypeOf } from "../../core/internal/primordials.ts";
import { Stamp } from "../../core/internal/stamp.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import { traceOfUnmadeReason } from "../../web/abort.ts";

const MESSAGE: [string] = ["The operation was aborted"];

class Caused extends Stamp {
  readonly #signal: SignalLike;

  constructor(error: Error, signal: SignalLike) {
    super(error);
    this.#signal = signal;
  }

  /** Either use turns it into an ordinary property. */
  static readonly accessor = {
    __proto__: null,
    configurable: true,
    get(this: object): unknown {
      for (let error: object | null = this; error !== null; error = getPrototypeOf(error)) {
        if (!(#signal in error)) continue;
        defineHidden(error, "cause", error.#signal.reason);
        return error.#signal.reason;
      }
      return undefined;
    },
    set(this: object, cause: unknown): void {
      defineHidden(this, "cause", cause);
    },
  } as PropertyDescriptor;
}

export function errorForAbort(signal: SignalLike): AbortError {
  const trace = traceOfUnmadeReason(signal);
  if (trace === undefined) return new AbortError(undefined, { cause: signal.reason });
  const error = errorWithFramesOf(trace, AbortError, MESSAGE) as AbortError;
  defineProperty(new Caused(error, signal), "cause", Caused.accessor);
  error.code = "ABORT_ERR";
  error.name = "AbortError";
  return error;
}
