// Reads an ordinary iterable asynchronously, for `for await`, `yield*` and Array.fromAsync.
//
// The engine's own adapter never settles when a value rejects and the iterator's `return` is missing or throws. So a
// loop over an array of promises would stop without a word at the first failure.
// JavaScriptCore 2.50 needs this, and 2.52 does not.
// Pinned by tests/cases/promises/for-await-over-rejections.cjs.
import { type Context, current } from "../async/current.ts";
import defer * as promises from "../async/promises.ts";
import { apply } from "../internal/primordials.ts";
import defer * as reasons from "../process/describe-reason.ts";

type Method = (...args: unknown[]) => unknown;
type Step = Promise<IteratorResult<unknown>>;

const { asyncIterator, iterator } = Symbol;

function checked(result: unknown): IteratorResult<unknown> {
  if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
  return result as IteratorResult<unknown>;
}

/** The result for an iterator that has no `return`. Its value is not awaited. */
class Finished {
  readonly done = true;

  constructor(readonly value: unknown) {}
}

/** The specification's Async-from-Sync Iterator, which takes as many promise jobs for each step as this does. */
class AsyncFromSync {
  readonly #source: Record<string, Method | undefined>;
  readonly #next: Method;

  constructor(source: unknown) {
    this.#source = source as Record<string, Method | undefined>;
    this.#next = this.#source.next as Method;
  }

  next(...args: unknown[]): Step {
    return this.#step(() => apply(this.#next, this.#source, args), true);
  }

  return(...args: unknown[]): Step {
    return this.#step(() => this.#callOr("return", args, () => new Finished(args[0])), false);
  }

  throw(...args: unknown[]): Step {
    const refuse = (): never => {
      this.#source.return?.();
      throw new TypeError("The iterator does not provide a 'throw' method");
    };
    return this.#step(() => this.#callOr("throw", args, refuse), true);
  }

  #callOr(name: string, args: unknown[], otherwise: () => unknown): unknown {
    const method = this.#source[name];
    return method === undefined || method === null ? otherwise() : apply(method, this.#source, args);
  }

  async #step(advance: () => unknown, closesOnRejection: boolean): Step {
    const result = checked(advance());
    const { done, value } = result;
    if (result instanceof Finished) return { value, done: true };
    try {
      return { value: await value, done: !!done } as IteratorResult<unknown>;
    } catch (error) {
      try {
        if (closesOnRejection && !done) this.#source.return?.();
      } catch {
        // The rejection is the error to report.
      }
      throw error;
    }
  }
}

/** Undefined if the value is not iterable in either way. */
function openerOf(value: unknown): (() => unknown) | undefined {
  const methods = value as Record<symbol, unknown> | null | undefined;
  const open = methods?.[asyncIterator] ?? undefined;
  if (open !== undefined) return typeof open === "function" ? () => apply(open, value, []) : undefined;
  const start = methods?.[iterator];
  return typeof start === "function" ? () => new AsyncFromSync(apply(start, value, [])) : undefined;
}

/** The engine calls these methods from promise jobs of its own, which have no async context. */
function iteratorInContext(opened: unknown, context: Context): unknown {
  if (!context || Object(opened) !== opened) return opened;
  const methodOf = (name: string): unknown => {
    const method = (opened as Record<string, unknown>)[name];
    return typeof method === "function" ? promises.awaitedInContext(() => apply(method, opened, []), context) : method;
  };
  return {
    next: methodOf("next"),
    get return(): unknown {
      return methodOf("return");
    },
  };
}

/** For Array.fromAsync. */
export function asAsyncIterable(value: unknown): unknown {
  const open = openerOf(value);
  return open === undefined ? undefined : { [asyncIterator]: () => iteratorInContext(open(), current.context) };
}

export function asyncIteratorOf(value: unknown): unknown {
  const open = openerOf(value);
  if (open === undefined) throw new TypeError(`${reasons.describeReason(value)} is not async iterable`);
  const opened = open();
  if (Object(opened) !== opened) throw new TypeError("Result of the Symbol.asyncIterator method is not an object");
  return opened;
}
