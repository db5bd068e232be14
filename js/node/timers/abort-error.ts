// The error of a wait that is cut short while it is pending.
//
// Errors are most of what a cancellation costs. An abort with no reason has just captured this very stack, so the error
// shares its frames, and the reason itself is not made until somebody reads `cause`.
import { errorWithFramesOf } from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import { traceOfUnmadeReason } from "../../web/abort.ts";

const MESSAGE: [string] = ["The operation was aborted"];

/** Reading or assigning turns it into an ordinary property. Each error gets its own `get`. */
const lateCause = {
  __proto__: null,
  configurable: true,
  get: undefined,
  set(this: object, cause: unknown): void {
    defineHidden(this, "cause", cause);
  },
} as PropertyDescriptor;

export function errorForAbort(signal: SignalLike): AbortError {
  const trace = traceOfUnmadeReason(signal);
  if (trace === undefined) return new AbortError(undefined, { cause: signal.reason });
  const error = errorWithFramesOf(trace, AbortError, MESSAGE) as AbortError;
  lateCause.get = () => {
    defineHidden(error, "cause", signal.reason);
    return signal.reason;
  };
  Object.defineProperty(error, "cause", lateCause);
  lateCause.get = undefined;
  error.code = "ABORT_ERR";
  error.name = "AbortError";
  return error;
}
