// What the `using` declarations of one block have taken on. js/transform/using.ts writes the calls.
import defer * as stacks from "../errors/stack.ts";
import { apply } from "../internal/primordials.ts";

interface Resource {
  readonly value: unknown;
  readonly method: (() => unknown) | undefined;
  readonly isAsync: boolean;
  readonly previous: Resource | undefined;
}

const { dispose, asyncDispose } = Symbol;
const { SuppressedError } = globalThis;

function methodOf(value: unknown, key: symbol): (() => unknown) | undefined {
  if (Object(value) !== value) throw new TypeError("An object is expected with `using` declarations");
  return (value as Record<symbol, (() => unknown) | null>)[key] ?? undefined;
}

function required(method: unknown, key: symbol): () => unknown {
  if (typeof method !== "function") throw new TypeError(`${String(key)} is not a function`);
  return method as () => unknown;
}

export class Resources {
  #last: Resource | undefined;
  #failure: { error: unknown } | undefined;
  #owesAwait = false;
  #hasAwaited = false;
  /** What to await after a step(). */
  pending: unknown;

  use(value: unknown): unknown {
    if (value === null || value === undefined) return value;
    this.#last = { value, method: required(methodOf(value, dispose), dispose), isAsync: false, previous: this.#last };
    return value;
  }

  useAsync(value: unknown): unknown {
    let method: (() => unknown) | undefined;
    if (value !== null && value !== undefined) {
      method = methodOf(value, asyncDispose);
      if (method === undefined) {
        const plain = required(methodOf(value, dispose), asyncDispose);
        method = async () => void apply(plain, value, []);
      }
      required(method, asyncDispose);
    }
    this.#last = { value, method, isAsync: true, previous: this.#last };
    return value;
  }

  fail(error: unknown): void {
    stacks.adoptEngineError(error);
    const message = "An error was suppressed during disposal";
    this.#failure = { error: this.#failure ? new SuppressedError(error, this.#failure.error, message) : error };
  }

  dispose(): void {
    this.step();
  }

  /** Disposes until there is something to await, and returns whether there is. At the end it throws any failure. */
  step(): boolean {
    this.pending = undefined;
    for (let resource = this.#last; resource !== undefined; resource = this.#last) {
      if (!resource.isAsync && this.#payAwait()) return true;
      this.#last = resource.previous;
      if (this.#release(resource)) return true;
    }
    if (this.#payAwait()) return true;
    if (this.#failure) throw this.#failure.error;
    return false;
  }

  /** `await using` of null still awaits once, unless another resource does. */
  #payAwait(): boolean {
    const owes = this.#owesAwait && !this.#hasAwaited;
    this.#owesAwait = false;
    return owes;
  }

  /** Returns whether the result must be awaited. */
  #release({ value, method, isAsync }: Resource): boolean {
    if (method === undefined) {
      this.#owesAwait = true;
      return false;
    }
    try {
      const result = apply(method, value, []);
      if (!isAsync) return false;
      this.pending = result;
      this.#hasAwaited = true;
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }
}
