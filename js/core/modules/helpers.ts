// What translated code calls, in scripts and in built-ins alike. js/transform writes the calls.
import defer * as calls from "../async/call.ts";
import { current } from "../async/current.ts";
import defer * as promises from "../async/promises.ts";
import defer * as rejections from "../errors/rejections.ts";

export { adoptEngineError as caught } from "../errors/stack.ts";

/** Starts a call of a built-in's async function. */
export function enter(): object {
  return new calls.AsyncCall(undefined);
}

/** For the result of an async function that has no AsyncCall. */
export function returned(value: unknown): unknown {
  return current.context ? promises.thenableInContext(value, current.context) : value;
}

/** For the receiver of a `then` that is given a rejection handler. */
export function catching(value: unknown): unknown {
  return value instanceof Promise ? new rejections.Catching(value) : value;
}

/** For Promise.prototype, when its `then` is about to be read. */
export function carrying(prototype: unknown): unknown {
  promises.carryContext();
  return prototype;
}
