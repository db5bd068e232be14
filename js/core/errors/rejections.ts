// A rejection handler is the other way to catch an error of the engine's. js/transform/catching.ts tells the rest.
import { replaceBuiltIn } from "../internal/disguise.ts";
import { apply, construct } from "../internal/primordials.ts";
import { adoptEngineError } from "./stack.ts";

type Method = (...args: unknown[]) => unknown;

function adopting(handler: unknown): unknown {
  return typeof handler === "function" ? (reason: unknown) => handler(adoptEngineError(reason)) : handler;
}

/** Stands in for a promise, for one call of its `then`. */
export class Catching {
  readonly #promise: { then: Method };

  constructor(promise: unknown) {
    this.#promise = promise as { then: Method };
  }

  // biome-ignore lint/suspicious/noThenProperty: it stands in for a promise
  then(onFulfilled: unknown, onRejected: unknown): unknown {
    // A plain call would get the standard method, even where the script has replaced it.
    return apply(this.#promise.then, this.#promise, [onFulfilled, adopting(onRejected)]);
  }
}

const { catch: engineCatch } = Promise.prototype;
const { allSettled: engineAllSettled } = Promise;

const methods = {
  catch(onRejected: unknown): unknown {
    return apply(engineCatch, this, [adopting(onRejected)]);
  },

  /** The engine's does the work, with a constructor whose resolve() leads each reason past adoptEngineError(). */
  allSettled(this: PromiseConstructor, promises: unknown): unknown {
    const Type = this;
    const resolve = typeof Type === "function" ? Type.resolve : undefined;
    if (typeof resolve !== "function") return apply(engineAllSettled, Type, [promises]);
    function Adopting(executor: unknown): unknown {
      return construct(Type, [executor]);
    }
    Adopting.resolve = (value: unknown) => new Catching(apply(resolve, Type, [value]));
    return apply(engineAllSettled, Adopting, [promises]);
  },
};
replaceBuiltIn(Promise.prototype, "catch", methods.catch);
replaceBuiltIn(Promise, "allSettled", methods.allSettled);
