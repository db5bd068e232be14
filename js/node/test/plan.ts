// t.plan(): how many assertions and subtests a test must have.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateInteger, validateObject } from "../../core/internal/validate.ts";
import { setTimeout, type Timeout } from "../../core/timers/timeout.ts";
import { Failure } from "./failure.ts";
import { validateDuration } from "./options.ts";

const UINT32_MAX = 2 ** 32 - 1;

export class Plan {
  readonly #expected: number;
  /** Whether to wait, once the body is over, for assertions that have not come; or for how long. */
  readonly #wait: boolean | number;
  #actual = 0;
  #onReached: (() => void) | undefined;
  #timer: Timeout | undefined;

  constructor(count: unknown, options: unknown) {
    validateInteger(count, "count", 0, UINT32_MAX);
    validateObject(options, "options");
    const { wait = false } = options as { wait?: unknown };
    if (typeof wait === "number") validateDuration(wait, "options.wait");
    else if (typeof wait !== "boolean") throw invalidArgType("options.wait", "one of type boolean or number", wait);
    this.#expected = count;
    this.#wait = wait;
  }

  count(): void {
    if (++this.#actual === this.#expected) this.#onReached?.();
  }

  /** Throws a Failure, or gives a promise that may reject with one. */
  check(): Promise<void> | undefined {
    if (this.#actual === this.#expected) return undefined;
    if (this.#wait === false || this.#actual > this.#expected) {
      const message = `plan expected ${this.#expected} assertions but received ${this.#actual}`;
      throw new Failure({ type: "testCodeFailure", message });
    }
    return new Promise((resolve, reject) => {
      this.#onReached = resolve;
      if (this.#wait !== true) this.#timer = setTimeout(() => reject(this.#timedOut()), this.#wait);
    });
  }

  stopWaiting(): void {
    this.#timer?.close();
  }

  #timedOut(): Failure {
    const counts = `${this.#actual} assertions when expecting ${this.#expected}`;
    return new Failure({ type: "testTimeoutFailure", message: `plan timed out after ${this.#wait}ms with ${counts}` });
  }
}
