// node:events is EventEmitter itself, with functions that work on emitters and EventTargets alike.
import {
  capturesRejections,
  defaults,
  EventEmitter,
  type EventName,
  errorMonitor,
  maxListenersOf,
} from "../core/events/emitter.ts";
import defer * as resources from "./events/async-resource.ts";
import { on } from "./events/on.ts";
import { once } from "./events/once.ts";
import { captureRejectionSymbol, invalidLimit } from "../core/events/problems.ts";
import { invalidArgType } from "../core/internal/errors.ts";
import { defineLazy, defineProperty, ownKeys } from "../core/internal/primordials.ts";
import { validateAbortSignal, validateBoolean, validateFunction } from "../core/internal/validate.ts";
import defer * as ticks from "../core/loop/ticks.ts";
import defer * as abortListeners from "../web/abort-listener.ts";
import type { SignalLike, Subscription } from "../web/abort-listener.ts";
import defer * as targets from "../web/event-target.ts";
import type { ListenerTable } from "../web/listeners.ts";

function hasMethod(source: unknown, method: keyof EventEmitter): source is EventEmitter {
  return typeof (source as EventEmitter | undefined)?.[method] === "function";
}

function tableOf(source: unknown, name = "emitter"): ListenerTable {
  const table = targets.listenerTableOf(source);
  if (table === undefined) throw invalidArgType(name, "an instance of EventEmitter or EventTarget", source);
  return table;
}

function checkLimit(name: string, limit: unknown): void {
  if (!(typeof limit === "number" && limit >= 0)) throw invalidLimit(name, limit);
}

function addAbortListener(signal: SignalLike, listener: () => unknown): Disposable {
  validateAbortSignal(signal, "signal");
  if (signal === undefined) throw invalidArgType("signal", "an instance of AbortSignal", signal);
  validateFunction(listener, "listener");

  let subscription: Subscription | undefined;
  if (signal.aborted) ticks.queueMicrotask(() => listener());
  else subscription = abortListeners.onAbortEvent(signal, listener);
  return {
    __proto__: null,
    [Symbol.dispose]() {
      subscription?.remove();
    },
  } as Disposable;
}

function getEventListeners(source: unknown, type: EventName): unknown[] {
  return hasMethod(source, "listeners") ? source.listeners(type) : tableOf(source).callbacks(type as string);
}

function getMaxListeners(source: unknown): number {
  return hasMethod(source, "getMaxListeners") ? maxListenersOf(source) : tableOf(source).maxListeners;
}

function listenerCount(source: unknown, type: EventName): number {
  if (hasMethod(source, "listenerCount")) return source.listenerCount(type);
  return tableOf(source).listOf(type as string)?.size ?? 0;
}

function setMaxListeners(limit = defaults.maxListeners, ...sources: unknown[]): void {
  checkLimit("setMaxListeners", limit);
  if (sources.length === 0) defaults.maxListeners = limit;
  for (let index = 0; index < sources.length; index++) {
    const source = sources[index];
    if (hasMethod(source, "setMaxListeners")) {
      source.setMaxListeners(limit);
    } else {
      const table = tableOf(source, "eventTargets");
      table.maxListeners = limit;
      table.warned = false;
    }
  }
}

const statics = {
  addAbortListener,
  once,
  on,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  setMaxListeners,
};
const names = ownKeys(statics) as (keyof typeof statics)[];
for (let index = 0; index < names.length; index++) {
  (EventEmitter as unknown as Record<string, unknown>)[names[index]] = statics[names[index]];
}

defineLazy(EventEmitter, "EventEmitterAsyncResource", () => resources.EventEmitterAsyncResource, true);

defineProperty(EventEmitter, "captureRejections", {
  enumerable: true,
  get: () => EventEmitter.prototype[capturesRejections],
  set(value: unknown) {
    validateBoolean(value, "EventEmitter.captureRejections");
    EventEmitter.prototype[capturesRejections] = value;
  },
});

defineProperty(EventEmitter, "defaultMaxListeners", {
  enumerable: true,
  get: () => defaults.maxListeners,
  set(limit: number) {
    checkLimit("defaultMaxListeners", limit);
    defaults.maxListeners = limit;
  },
});

export default EventEmitter as typeof EventEmitter & typeof statics;
