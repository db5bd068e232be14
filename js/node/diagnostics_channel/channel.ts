// Named channels, through which a library tells whoever listens what it is doing.
import { QueuedFinalizationRegistry } from "../../core/host/finalization.ts";
import { invalidArgType } from "../../core/internal/errors.ts";
import { apply } from "../../core/internal/primordials.ts";
import { type Callback, validateFunction } from "../../core/internal/validate.ts";
import defer * as ticks from "../../core/loop/ticks.ts";

export type Name = string | symbol;
export type Subscriber = (message: unknown, name: Name) => void;
type Transform = (message: unknown) => unknown;

/** Anything shaped like an AsyncLocalStorage. */
interface Store {
  run(value: unknown, body: () => unknown): unknown;
}

/** A listener's mistake must not break the library that publishes. */
function throwLater(error: unknown): void {
  ticks.nextTick(() => {
    throw error;
  });
}

/** A channel that nobody holds or listens to can be collected. */
const byName = new Map<Name, WeakRef<Channel>>();
const listenedTo = new Set<Channel>();
const forgetWhenCollected = new QueuedFinalizationRegistry((name: Name) => {
  if (byName.get(name)?.deref() === undefined) byName.delete(name);
});

export class Channel {
  readonly name: Name;
  /** Replaced and never changed, so that a message goes to those who were subscribed when it was published. */
  #subscribers: Subscriber[] = [];
  readonly #stores = new Map<Store, Transform>();

  constructor(name: Name) {
    this.name = name;
    byName.set(name, new WeakRef(this));
    forgetWhenCollected.register(this, name);
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(subscriber: Subscriber): void {
    validateFunction(subscriber, "subscription");
    this.#subscribers = [...this.#subscribers, subscriber];
    listenedTo.add(this);
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const index = this.#subscribers.indexOf(subscriber);
    if (index === -1) return false;
    this.#subscribers = this.#subscribers.toSpliced(index, 1);
    if (!this.hasSubscribers) listenedTo.delete(this);
    return true;
  }

  bindStore(store: Store, transform: Transform = (message) => message): void {
    this.#stores.set(store, transform);
    listenedTo.add(this);
  }

  unbindStore(store: Store): boolean {
    const wasBound = this.#stores.delete(store);
    if (!this.hasSubscribers) listenedTo.delete(this);
    return wasBound;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** Publishes the message and calls `body`, both inside every bound store. */
  runStores(message: unknown, body: Callback, receiver?: unknown, ...args: unknown[]): unknown {
    let run = (): unknown => {
      this.publish(message);
      return apply(body, receiver, args);
    };
    for (const [store, transform] of this.#stores) {
      const inner = run;
      try {
        const value = transform(message);
        run = () => store.run(value, inner);
      } catch (error) {
        throwLater(error);
      }
    }
    return run();
  }
}

export function findChannel(name: Name): Channel | undefined {
  return byName.get(name)?.deref();
}

export function channel(name: Name): Channel {
  if (typeof name !== "string" && typeof name !== "symbol") {
    throw invalidArgType("channel", "one of type string or symbol", name);
  }
  return findChannel(name) ?? new Channel(name);
}
