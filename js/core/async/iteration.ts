// `for await` and `yield*` await where there is no expression to wrap: just after each call to the iterator.
import { apply } from "../internal/primordials.ts";
import defer * as reasons from "../process/describe-reason.ts";
import { asyncIteratorOf } from "../repairs/async-iteration.ts";
import type { AsyncCall } from "./call.ts";

type Method = (...args: unknown[]) => unknown;

export class AwaitedIterator {
  readonly #source: Record<string, unknown>;
  readonly #next: unknown;
  readonly #call: AsyncCall;
  readonly #site: number;
  /** `yield*` passes each value on, and may rest there for good without waiting for anything. */
  readonly #yields: boolean;

  constructor(iterable: unknown, call: AsyncCall, site: number, yields: boolean) {
    this.#source = asyncIteratorOf(iterable) as Record<string, unknown>;
    this.#next = this.#source.next;
    this.#call = call;
    this.#site = site;
    this.#yields = yields;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  #step(method: unknown, args: unknown[]): unknown {
    const call = this.#call;
    call.resume(undefined, this.#site);
    if (typeof method !== "function") throw new TypeError(`${reasons.describeReason(method)} is not a function`);
    const result: unknown = apply(method, this.#source, args);
    return this.#yields ? call.yield(result, this.#site) : call.wait(result, this.#site);
  }

  next(...args: unknown[]): unknown {
    return this.#step(this.#next, args);
  }

  #optional(name: string): Method | undefined {
    const method = this.#source[name];
    return method === undefined || method === null ? undefined : (...args) => this.#step(method, args);
  }

  get return(): Method | undefined {
    return this.#optional("return");
  }

  get throw(): Method | undefined {
    return this.#optional("throw");
  }
}
