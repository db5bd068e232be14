// A rejection handler is the other way to catch an error of the engine's. js/transform/catching.ts tells the rest.
import { apply, construct } from "../internal/primordials.ts";
import { allSettledInEngine } from "./install.ts";
import { adoptEngineError } from "./stack.ts";

type Method = (...args: unknown[]) => unknown;

export function adopting(handler: unknown): unknown {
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

/** The engine's does the work, with a constructor whose resolve() leads each reason past adoptEngineError(). */
export function allSettled(Type: unknown, promises: unknown): unknown {
  const resolve = typeof Type === "function" ? (Type as PromiseConstructor).resolve : undefined;
  if (typeof resolve !== "function") return apply(allSettledInEngine, Type, [promises]);
  function Adopting(executor: unknown): unknown {
    return construct(Type as PromiseConstructor, [executor]);
  }
  Adopting.resolve = (value: unknown) => new Catching(apply(resolve, Type, [value]));
  return apply(allSettledInEngine, Adopting, [promises]);
}
