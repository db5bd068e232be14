// A function that records its calls, and whose behaviour a test can change.
import { validateFunction, validateInteger } from "../../../core/internal/validate.ts";
import type { Body } from "../step.ts";

interface Call {
  arguments: unknown[];
  error: unknown;
  result: unknown;
  stack: Error;
  target: unknown;
  this: unknown;
}

interface State {
  readonly calls: Call[];
  /** By the number of the call. */
  readonly once: Map<number, Body>;
  implementation: Body;
  readonly restore: () => void;
}

export class MockFunctionContext {
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  get calls(): Call[] {
    return [...this.#state.calls];
  }

  callCount(): number {
    return this.#state.calls.length;
  }

  mockImplementation(implementation: unknown): void {
    validateFunction(implementation, "implementation");
    this.#state.implementation = implementation as Body;
  }

  mockImplementationOnce(implementation: unknown, onCall?: unknown): void {
    validateFunction(implementation, "implementation");
    const next = this.callCount();
    const call = onCall ?? next;
    validateInteger(call, "onCall", next);
    this.#state.once.set(call, implementation as Body);
  }

  restore(): void {
    this.#state.restore();
  }

  resetCalls(): void {
    this.#state.calls.length = 0;
  }
}

export type Mocked = Body & { readonly mock: MockFunctionContext };

/**
 * It passes for `original`, and calls `implementation` the first `times` times.
 * @param putBack For a method: takes the mock out of its object.
 */
export function mockFunction(original: Body, implementation: Body, times: number, putBack?: () => void): Mocked {
  const restore =
    putBack ??
    (() => {
      state.implementation = original;
    });
  const state: State = { calls: [], once: new Map(), implementation, restore };
  const context = new MockFunctionContext(state);

  function nextImplementation(): Body {
    const number = state.calls.length;
    const chosen = state.once.get(number) ?? state.implementation;
    state.once.delete(number);
    if (number + 1 === times) restore();
    return chosen;
  }

  function recordCall(args: unknown[], target: unknown, receiver: unknown, run: (body: Body) => unknown): unknown {
    const body = nextImplementation();
    let result: unknown;
    let error: unknown;
    try {
      result = run(body);
      return result;
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      const call = { arguments: args, error, result, stack: new Error(), target, this: target ? result : receiver };
      state.calls.push(Object.setPrototypeOf(call, null));
    }
  }

  return new Proxy(original, {
    apply: (_, receiver, args) => recordCall(args, undefined, receiver, (body) => Reflect.apply(body, receiver, args)),
    construct: (target, args, newTarget) =>
      recordCall(args, target, undefined, (body) => Reflect.construct(body, args, newTarget)) as object,
    get: (target, key, receiver) => (key === "mock" ? context : Reflect.get(target, key, receiver)),
  }) as Mocked;
}
