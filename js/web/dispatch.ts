// Runs a target's listeners. What one throws, or rejects with, is an uncaught exception on the next tick, and the
// others still run.
import { apply } from "../core/internal/primordials.ts";
import defer * as ticks from "../core/loop/ticks.ts";
import defer * as events from "./event.ts";
import type { Event, EventState } from "./event.ts";
import {
  BLIND,
  type Listener,
  type ListenerCallback,
  type ListenerTable,
  ONCE,
  PASSIVE,
  UNSTOPPABLE,
} from "./listeners.ts";

function rethrow(error: unknown): never {
  throw error;
}

function report(error: unknown): void {
  ticks.nextTick(rethrow, error);
}

function invoke(callback: ListenerCallback, target: object, event: Event): void {
  try {
    const method = typeof callback === "function" ? callback : callback.handleEvent;
    if (typeof method !== "function") return;
    const result = apply(method, method === callback ? target : callback, [event]);
    const then: unknown = result?.then;
    if (typeof then === "function") apply(then, result, [undefined, report]);
  } catch (error) {
    report(error);
  }
}

/** A built-in's own listener, which needs no receiver and returns nothing. */
export function runBlind(callback: ListenerCallback): void {
  try {
    (callback as () => void)();
  } catch (error) {
    report(error);
  }
}

/** The callback to run now, if the listener is still there. */
function claim(listener: Listener): ListenerCallback | undefined {
  if (listener.list === undefined) return undefined;
  if (listener.flags & ONCE) listener.remove();
  return listener.callback;
}

export function dispatch(table: ListenerTable, event: Event, state: EventState): void {
  const listeners = table.listOf(state.type)?.snapshot() ?? [];
  state.target = table.target;
  state.dispatching = true;
  try {
    for (let index = 0; index < listeners.length; index++) {
      const { flags } = listeners[index];
      if (state.stoppedImmediately && !(flags & UNSTOPPABLE)) continue;
      const callback = claim(listeners[index]);
      state.inPassiveListener = (flags & PASSIVE) !== 0;
      if (callback === undefined) continue;
      if (flags & BLIND) runBlind(callback);
      else invoke(callback, table.target, event);
    }
  } finally {
    state.dispatching = false;
    state.inPassiveListener = false;
    state.propagationStopped = false;
    state.stoppedImmediately = false;
  }
}

/** Fires a trusted event. None is made for a built-in that is the only listener. */
export function fire(table: ListenerTable, type: string): void {
  const first = table.listOf(type)?.first;
  if (first === undefined) return;
  if (first.next === undefined && first.flags & BLIND) {
    const callback = claim(first);
    if (callback !== undefined) runBlind(callback);
    return;
  }
  const event = events.trustedEvent(type);
  dispatch(table, event, events.eventStateOf(event) as EventState);
}
