// The error of a wait that is cut short while it is pending.
//
// Capturing a stack is most of what a cancellation costs. A signal's default reason has just captured this very stack,
// so the error captures none, and shares the frames of its cause.
import { traceOf, errorWithFramesOf } from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { DOMException } from "../../web/dom-exception.ts";

export function errorForAbort(cause: unknown): AbortError {
  const trace = cause instanceof DOMException ? traceOf(cause) : undefined;
  if (trace === undefined) return new AbortError(undefined, { cause });
  const error = errorWithFramesOf(trace, AbortError, "The operation was aborted", cause) as AbortError;
  error.code = "ABORT_ERR";
  error.name = "AbortError";
  return error;
}
