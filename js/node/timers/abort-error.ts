// The error of a wait that is cut short while it is pending.
//
// Capturing a stack is most of what a cancellation costs. A signal's default reason has just captured this very stack,
// so the error captures none, and shares the frames of its cause.
import { shareFrames, traceOf } from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { DOMException } from "../../web/dom-exception.ts";

const { set } = Reflect;

export function errorForAbort(cause: unknown): AbortError {
  const limit = Error.stackTraceLimit;
  const trace = cause instanceof DOMException ? traceOf(cause) : undefined;
  // A script may have frozen Error.
  if (trace === undefined || !set(Error, "stackTraceLimit", 0)) return new AbortError(undefined, { cause });
  try {
    const error = new AbortError(undefined, { cause });
    shareFrames(error, trace);
    return error;
  } finally {
    Error.stackTraceLimit = limit;
  }
}
