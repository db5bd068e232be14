// Carries async context through `then`, and into the `then` of objects that only resemble promises.
//
// Replacing Promise.prototype.then costs every promise some of the engine's fast paths, so it waits for the first store.
import { disguise } from "../internal/disguise.ts";
import { holders, originals, replaceStandard } from "../internal/originals.ts";
import { apply, defineHidden, getPrototypeOf } from "../internal/primordials.ts";
import { type Context, current, runInContext } from "./current.ts";

type Method = (...args: unknown[]) => unknown;

const { prototype } = Promise;
let isCarrying = false;

export function mayBeThenable(value: unknown): boolean {
  return Object(value) === value && getPrototypeOf(value as object) !== prototype;
}

/**
 * What to resolve a promise with, in place of `value`, so that `run` makes the call to a thenable's `then`. The engine
 * does that in a job of its own, and that is where a query builder starts its work.
 */
export function interceptThen(value: unknown, run: (callThen: () => unknown) => unknown): unknown {
  let then: unknown;
  try {
    then = (value as { then?: unknown }).then;
  } catch {
    // The engine's own read will throw as well, and reject.
  }
  if (typeof then !== "function") return value;
  // biome-ignore lint/suspicious/noThenProperty: it stands in for a thenable
  return { then: (...settlers: unknown[]) => run(() => apply(then as Method, value, settlers)) };
}

export function thenableInContext(value: unknown, context: Context): unknown {
  return mayBeThenable(value) ? interceptThen(value, (callThen) => runInContext(context, callThen)) : value;
}

/** For a function whose result the engine awaits. Anything else is left for the engine to refuse. */
export function awaitedInContext(callback: unknown, context: Context): unknown {
  if (!context || typeof callback !== "function") return callback;
  return function (this: unknown, ...args: unknown[]): unknown {
    return thenableInContext(runInContext(context, callback as Method, this, args), context);
  };
}

function reactionInContext(reaction: unknown, context: Context): unknown {
  if (typeof reaction !== "function") return reaction;
  return (value: unknown) => {
    const outer = current.context;
    current.context = context;
    try {
      const result: unknown = reaction(value);
      return current.context ? thenableInContext(result, current.context) : result;
    } finally {
      current.context = outer;
    }
  };
}

function carryingThen(then: Method): Method {
  return {
    // biome-ignore lint/suspicious/noThenProperty: it replaces the promise's own
    then(onFulfilled: unknown, onRejected: unknown): unknown {
      const context = current.context ?? undefined;
      return apply(then, this, [reactionInContext(onFulfilled, context), reactionInContext(onRejected, context)]);
    },
  }.then;
}

/** Promise.all() and its kin call this too. */
function carryingResolve(resolve: Method): Method {
  return {
    resolve(value: unknown): unknown {
      const isForeign = current.context && typeof this === "function" && !(value instanceof this);
      return apply(resolve, this, [isForeign ? thenableInContext(value, current.context) : value]);
    },
  }.resolve;
}

/** The reactions go through `then`, but what the callback returns does not. */
function carryingFinally(method: Method): Method {
  return {
    finally(onFinally: unknown): unknown {
      return apply(method, this, [awaitedInContext(onFinally, current.context)]);
    },
  }.finally;
}

function carryingTry(method: Method): Method {
  return {
    try(callback: unknown, ...args: unknown[]): unknown {
      return apply(method, this, [awaitedInContext(callback, current.context), ...args]);
    },
  }.try;
}

/** The script may have put a method of its own there, which stays in the script's use and out of the built-ins'. */
function carryThrough(id: string, name: string, carrying: (method: Method) => Method): void {
  const holder = holders[id];
  const visible = holder[name];
  const original: Method = originals[id][name]?.value;
  const carrier = carrying(original);
  disguise(carrier, original);
  replaceStandard(holder, name, carrier);
  if (visible !== original) defineHidden(holder, name, carrying(visible as Method));
}

export function carryContext(): void {
  if (isCarrying) return;
  isCarrying = true;
  carryThrough("PromisePrototype", "then", carryingThen);
  carryThrough("Promise", "resolve", carryingResolve);
  carryThrough("PromisePrototype", "finally", carryingFinally);
  carryThrough("Promise", "try", carryingTry);
}
