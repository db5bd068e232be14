// AsyncLocalStorage: a key into the current context. js/core/async makes the context follow the script's work.
import { current, type Stores } from "../../core/async/current.ts";
import { carryContext } from "../../core/async/promises.ts";
import { apply } from "../../core/internal/primordials.ts";
import { type Callback, validateFunction, validateObject } from "../../core/internal/validate.ts";
import { AsyncResource } from "./resource.ts";

/** Until it is disposed, a store is entered. */
class RunScope {
  #restore: (() => void) | undefined;

  constructor(storage: AsyncLocalStorage, store: unknown) {
    const earlier = storage.getStore();
    storage.enterWith(store);
    this.#restore = () => storage.enterWith(earlier);
  }

  dispose(): void {
    this.#restore?.();
    this.#restore = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export class AsyncLocalStorage<Store = unknown> {
  readonly #defaultValue: Store | undefined;
  readonly #name: string;

  constructor(options: { defaultValue?: Store; name?: unknown } = {}) {
    validateObject(options, "options");
    this.#defaultValue = options.defaultValue as Store;
    this.#name = options.name === undefined ? "" : `${options.name}`;
  }

  static bind(callback: unknown): Callback {
    validateFunction(callback, "fn");
    return AsyncResource.bind(callback);
  }

  static snapshot(): Callback {
    return AsyncLocalStorage.bind((callback: Callback, ...args: unknown[]) => apply(callback, undefined, args));
  }

  get name(): string {
    return this.#name;
  }

  /** As in Node, whatever already holds this very context loses the store too. */
  disable(): void {
    current.context?.delete(this);
  }

  enterWith(store: Store | undefined): void {
    carryContext();
    const stores: Stores = new Map();
    current.context?.forEach((value, storage) => void stores.set(storage, value));
    current.context = stores.set(this, store);
  }

  run<Result>(store: Store | undefined, callback: (...args: never[]) => Result, ...args: unknown[]): Result {
    const outer = current.context;
    const earlier = this.getStore();
    if (Object.is(earlier, store)) return apply(callback, null, args);
    this.enterWith(store);
    const inner = current.context;
    try {
      return apply(callback, null, args);
    } finally {
      // What the callback has entered in other storages stays.
      if (current.context === inner) current.context = outer;
      else this.enterWith(earlier);
    }
  }

  exit<Result>(callback: (...args: never[]) => Result, ...args: unknown[]): Result {
    return this.run(undefined, () => apply(callback, null, args));
  }

  getStore(): Store | undefined {
    const stores = current.context;
    return stores?.has(this) ? (stores.get(this) as Store) : this.#defaultValue;
  }

  withScope(store: Store): RunScope {
    return new RunScope(this, store);
  }
}
