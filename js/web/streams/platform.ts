// What web-streams-polyfill gets in the place of globals, and what it calls as it sets a stream up.
// tools/patches/ says how it gets here.
import { defineHidden } from "../../core/internal/primordials.ts";
import { afterThisJob } from "../../core/loop/ticks.ts";
import defer * as aborting from "../abort.ts";
import defer * as exceptions from "../dom-exception.ts";
import defer * as errors from "./errors.ts";

export const queueMicrotask = afterThisJob;

// Functions, so that a program that only reads a stream loads none of these.

export function AbortController(): object {
  return new aborting.AbortController();
}

export function DOMException(message: string, name: string): object {
  return new exceptions.DOMException(message, name);
}

function typeError(message: string): Error {
  return errors.inNodeForm(TypeError, message);
}

function rangeError(message: string): Error {
  return errors.inNodeForm(RangeError, message);
}

export { rangeError as RangeError, typeError as TypeError };

// When one promise is resolved with another, the engine itself calls the other's `then`.

const plainPromise = Promise.resolve();
const { then: originalThen } = Promise.prototype;

function isThenPatched(): boolean {
  return plainPromise.then !== originalThen;
}

/** For a promise that the package has made. */
export function shielded(promise: Promise<unknown>): Promise<unknown> {
  if (isThenPatched()) defineHidden(promise, "then", originalThen);
  return promise;
}

/** For what a source or a sink has returned, which is not ours to change. */
export function adoptable(value: unknown): unknown {
  if (!isThenPatched() || !(value instanceof Promise)) return value;
  // biome-ignore lint/suspicious/noThenProperty: it stands in for the promise
  return { then: (resolve: () => void, reject: () => void) => Reflect.apply(originalThen, value, [resolve, reject]) };
}

/** Defines the fields before the package assigns them, so that they are not enumerable. */
function concealing(names: string): (stream: object) => void {
  const fields = names.split(/\s+/);
  return (stream) => {
    for (const field of fields) defineHidden(stream, field, undefined);
  };
}

export const concealReadable = concealing("_state _reader _storedError _disturbed _readableStreamController");

export const concealWritable = concealing(`_state _storedError _writer _writableStreamController _writeRequests
  _inFlightWriteRequest _closeRequest _inFlightCloseRequest _pendingAbortRequest _backpressure`);

export const concealTransform = concealing(`_writable _readable _backpressure _backpressureChangePromise
  _backpressureChangePromise_resolve _transformStreamController`);
