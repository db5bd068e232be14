// What the running code is part of. Whatever calls a script back later notes `context`, and puts it back for the call.
import type { AsyncCall } from "./call.ts";

/** Each AsyncLocalStorage's store. Entering a store makes a new map, so keeping a context is keeping a reference. */
export type Stores = Map<object, unknown>;

/**
 * Without stores it is undefined, or else null in a promise job that has not said whose it is. Only an async generator
 * tells those two apart.
 */
export type Context = Stores | undefined | null;

export const current = {
  context: undefined as Context,
  /** The innermost of the async functions that are running, of those that can be suspended. */
  call: undefined as AsyncCall | undefined,
};

export function runInContext<Result>(
  context: Context,
  callback: (...args: never[]) => Result,
  receiver?: unknown,
  args: ArrayLike<unknown> = [],
): Result {
  const outer = current.context;
  current.context = context ?? undefined;
  try {
    return Reflect.apply(callback, receiver, args);
  } finally {
    current.context = outer;
  }
}
