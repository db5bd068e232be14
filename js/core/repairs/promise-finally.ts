// From JavaScriptCore 2.52 on, the promise that finally() returns settles two microtasks early, so its reactions
// overtake others. This follows the specification step by step. Pinned by tests/cases/promises/finally-order.cjs.
import { apply } from "../internal/primordials.ts";

const { resolve } = Promise;

function isObject(value: unknown): value is object {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

function speciesOf(promise: object): unknown {
  const type: unknown = promise.constructor;
  if (type === undefined) return Promise;
  if (!isObject(type)) throw new TypeError("The .constructor property is not an object");
  const species = (type as { [Symbol.species]?: unknown })[Symbol.species] ?? Promise;
  if (typeof species !== "function") throw new TypeError("object.constructor[Symbol.species] is not a constructor");
  return species;
}

/** A plain call would get the standard method, even where the script has replaced it. */
function invokeThen(promise: unknown, ...handlers: unknown[]): unknown {
  return apply((promise as PromiseLike<unknown>).then, promise, handlers);
}

export function promiseFinally(promise: unknown, onFinally: unknown): unknown {
  if (!isObject(promise)) throw new TypeError("Promise.prototype.finally called on a non-object");
  const type = speciesOf(promise);
  if (typeof onFinally !== "function") return invokeThen(promise, onFinally, onFinally);

  const cleanUpThen = (next: () => unknown): unknown => invokeThen(apply(resolve, type, [onFinally()]), next);
  return invokeThen(
    promise,
    (value: unknown) => cleanUpThen(() => value),
    (reason: unknown) =>
      cleanUpThen(() => {
        throw reason;
      }),
  );
}
