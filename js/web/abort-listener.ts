// How built-ins listen to a signal. These listeners run once, cannot be hidden by stopImmediatePropagation(), show in
// getEventListeners(), and take constant time to add and remove. A foreign signal gets an ordinary listener.
import { SafeSet, SafeWeakMap } from "../core/internal/primordials.ts";
import defer * as signals from "./abort.ts";
import type { Removable } from "./collection.ts";
import defer * as targets from "./event-target.ts";
import { BLIND, type Listener, type ListenerFunction, ONCE, UNSTOPPABLE, WEAK } from "./listeners.ts";

/** What Node accepts as a signal: a polyfill's will do. */
export interface SignalLike {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: ListenerFunction, options?: { once: boolean }): void;
  removeEventListener(type: "abort", listener: ListenerFunction): void;
}

/** Removing one is harmless to repeat, and after the abort. */
export type Subscription = Removable;

function subscribeToForeign(signal: SignalLike, callback: ListenerFunction): Subscription {
  signal.addEventListener("abort", callback, { once: true });
  return { remove: () => signal.removeEventListener("abort", callback) };
}

function subscribe(signal: SignalLike, callback: ListenerFunction, flags: number): Subscription {
  const table = targets.listenerTableOf(signal);
  if (table === undefined) return subscribeToForeign(signal, callback);
  return table.add("abort", callback, flags | ONCE | UNSTOPPABLE);
}

/** The caller checks `signal.aborted` first: an abort that has already happened is not reported. */
export function onAbort(signal: SignalLike, callback: () => void): Subscription {
  return signals.becomeSoleListener(signal, callback) ?? subscribe(signal, callback, BLIND);
}

/** For a script's own listener: it gets the event and, as with addEventListener(), is never added twice. */
export function onAbortEvent(signal: SignalLike, listener: ListenerFunction): Subscription {
  return targets.listenerTableOf(signal)?.find("abort", listener, 0) ?? subscribe(signal, listener, 0);
}

const callbacksOfOwner = new SafeWeakMap<object, SafeSet<ListenerFunction>>();

/** Listens only for as long as something else keeps `owner` alive. The callback may refer to the owner. */
export function onAbortWeakly(signal: SignalLike, owner: object, callback: ListenerFunction): void {
  const callbacks = callbacksOfOwner.get(owner) ?? new SafeSet();
  callbacksOfOwner.set(owner, callbacks);
  function run(event: never): void {
    callbacks.delete(run);
    callback(event);
  }
  callbacks.add(run);
  subscribe(signal, run, WEAK);
}

/** The `signal` option of addEventListener(). The listener holds its remover, so the signal keeps no target alive. */
export function removeOnAbort(signal: SignalLike, listener: Listener): void {
  function remove(): void {
    listener.remove();
    subscription.remove();
  }
  const subscription = subscribe(signal, remove, BLIND | WEAK);
  listener.companion = { remove };
}
