// The error of a wait that is cut short while it is pending.
//
// Capturing a stack is most of what a cancellation costs. A signal's default reason has just captured this very stack,
// so the error captures none, and shares the frames of its cause.
import { traceOf, withFramesOf } from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { DOMException } from "../../web/dom-exception.ts";

export function errorForAbort(cause: unknown): AbortError {
  const trace = cause instanceof DOMException ? traceOf(cause) : undefined;
  return withFramesOf(trace, () => new AbortError(undefined, { cause }));
}
