// AsyncResource: the context in which it was made, for code that queues callbacks of its own.
import { current, runInContext } from "../../core/async/current.ts";
import { codedError } from "../../core/internal/errors.ts";
import { apply, defineProperty } from "../../core/internal/primordials.ts";
import { type Callback, validateFunction, validateString } from "../../core/internal/validate.ts";

export interface ResourceOptions {
  readonly triggerAsyncId?: number;
}

const { isSafeInteger } = Number;

/** The ids of the resource in whose scope the code is running. */
export const executing = { asyncId: 0, triggerAsyncId: 0 };
/** In Node, 1 is the main script's. */
let lastId = 1;

export class AsyncResource {
  readonly #context = current.context;
  readonly #asyncId = ++lastId;
  readonly #triggerAsyncId: number;

  constructor(type: unknown, options: ResourceOptions | number = {}) {
    validateString(type, "type");
    const trigger = typeof options === "number" ? options : (options.triggerAsyncId ?? executing.asyncId);
    if (!isSafeInteger(trigger) || trigger < -1) {
      throw codedError(RangeError, "ERR_INVALID_ASYNC_ID", `Invalid triggerAsyncId value: ${trigger}`);
    }
    this.#triggerAsyncId = trigger;
  }

  static bind(callback: unknown, type?: string, receiver?: unknown): Callback {
    const name = type || (callback as Callback).name || "bound-anonymous-fn";
    return new AsyncResource(name).bind(callback, receiver);
  }

  runInAsyncScope(callback: Callback, receiver?: unknown, ...args: unknown[]): unknown {
    const { asyncId, triggerAsyncId } = executing;
    executing.asyncId = this.#asyncId;
    executing.triggerAsyncId = this.#triggerAsyncId;
    try {
      return runInContext(this.#context, callback, receiver, args);
    } finally {
      executing.asyncId = asyncId;
      executing.triggerAsyncId = triggerAsyncId;
    }
  }

  /** It would tell the hooks, and there are none. */
  emitDestroy(): this {
    return this;
  }

  asyncId(): number {
    return this.#asyncId;
  }

  triggerAsyncId(): number {
    return this.#triggerAsyncId;
  }

  bind(callback: unknown, receiver?: unknown): Callback {
    validateFunction(callback, "fn");
    const resource = this;
    function bound(this: unknown, ...args: unknown[]): unknown {
      return resource.runInAsyncScope(() =>
        apply(callback as Callback, receiver === undefined ? this : receiver, args),
      );
    }
    defineProperty(bound, "length", { value: callback.length });
    return bound;
  }
}
