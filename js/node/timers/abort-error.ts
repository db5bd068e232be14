// The error of a wait that is cut short while it is pending.
//
// Capturing a stack is most of what a cancellation costs. A signal's default reason has just captured this very stack,
// so the error captures none, and takes the frames of its cause when `stack` is first read.
import defer * as stacks from "../../core/errors/stack.ts";
import { AbortError } from "../../core/internal/errors.ts";
import { defineHidden, defineProperty, getOwnPropertyDescriptor } from "../../core/internal/primordials.ts";
import { DOMException } from "../../web/dom-exception.ts";

// An assignment would do, until the engine caches it and no longer notices that the limit has changed.
const { set } = Reflect;

defineProperty(AbortError.prototype, "stack", {
  __proto__: null,
  configurable: true,
  get(this: Error): unknown {
    stacks.normalizeStack(this);
    return getOwnPropertyDescriptor(this, "stack")?.value;
  },
  set(this: Error, stack: unknown): void {
    defineHidden(this, "stack", stack);
  },
} as PropertyDescriptor);

export function errorForAbort(cause: unknown): AbortError {
  const limit = Error.stackTraceLimit;
  if (typeof limit !== "number" || !(cause instanceof DOMException)) return new AbortError(undefined, { cause });
  set(Error, "stackTraceLimit", undefined);
  try {
    return new AbortError(undefined, { cause });
  } finally {
    set(Error, "stackTraceLimit", limit);
  }
}
