// Five channels that together follow one operation. Each of its events carries the same context object.
import { invalidArgType } from "../../core/internal/errors.ts";
import { apply } from "../../core/internal/primordials.ts";
import { type Callback, validateFunction } from "../../core/internal/validate.ts";
import { Channel, channel, type Subscriber } from "./channel.ts";

const EVENTS = ["start", "end", "asyncStart", "asyncEnd", "error"] as const;

type ByEvent<Value> = Record<(typeof EVENTS)[number], Value>;
type Context = { error?: unknown; result?: unknown };

export class TracingChannel {
  declare readonly start: Channel;
  declare readonly end: Channel;
  declare readonly asyncStart: Channel;
  declare readonly asyncEnd: Channel;
  declare readonly error: Channel;

  constructor(source: string | ByEvent<Channel>) {
    if (typeof source !== "string" && (typeof source !== "object" || source === null)) {
      throw invalidArgType("nameOrChannels", "of type string or an instance of TracingChannel or Object", source);
    }
    for (const event of EVENTS) {
      const value: unknown = typeof source === "string" ? channel(`tracing:${source}:${event}`) : source[event];
      if (!(value instanceof Channel)) throw invalidArgType(`nameOrChannels.${event}`, "an instance of Channel", value);
      Object.defineProperty(this, event, { value });
    }
  }

  get hasSubscribers(): boolean {
    return EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(subscribers: Partial<ByEvent<Subscriber>>): void {
    for (const event of EVENTS) {
      if (subscribers[event]) this[event].subscribe(subscribers[event]);
    }
  }

  /** Gives whether all of them were subscribed. */
  unsubscribe(subscribers: Partial<ByEvent<Subscriber>>): boolean {
    const removed = EVENTS.map((event) => !subscribers[event] || this[event].unsubscribe(subscribers[event]));
    return !removed.includes(false);
  }

  traceSync(body: Callback, context: Context = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(body, receiver, args);
    return this.#traceCall(context, () => {
      context.result = apply(body, receiver, args);
      return context.result;
    });
  }

  tracePromise(body: Callback, context: Context = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(body, receiver, args);
    const onFulfilled = (result: unknown) => {
      context.result = result;
      this.#traceContinuation(context, () => {});
      return result;
    };
    const onRejected = (error: unknown) => {
      this.#publishError(context, error);
      this.#traceContinuation(context, () => {});
      throw error;
    };
    return this.#traceCall(context, () => Promise.resolve(apply(body, receiver, args)).then(onFulfilled, onRejected));
  }

  /** @param position Where the callback is among `args`. It counts from the end if it is negative. */
  traceCallback(body: Callback, position = -1, context: Context = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return apply(body, receiver, args);
    const callback = args.at(position);
    validateFunction(callback, "callback");
    const tracing = this;
    function traced(this: unknown, ...results: unknown[]): unknown {
      if (results[0]) tracing.#publishError(context, results[0]);
      else context.result = results[1];
      return tracing.#traceContinuation(context, () => apply(callback as Callback, this, results));
    }
    return this.#traceCall(context, () => apply(body, receiver, args.with(position, traced)));
  }

  #publishError(context: Context, error: unknown): void {
    context.error = error;
    this.error.publish(context);
  }

  #traceCall(context: Context, call: () => unknown): unknown {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#publishError(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  #traceContinuation(context: Context, call: () => unknown): unknown {
    return this.asyncStart.runStores(context, () => {
      try {
        return call();
      } finally {
        this.asyncEnd.publish(context);
      }
    });
  }
}
