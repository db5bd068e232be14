// EventEmitter. `process` is one, so this file is small and loads the rest only to report a problem.
//
// Libraries read and write `_events`, so it has Node's layout: a lone listener is stored as itself, and several as an
// array. They also borrow the methods without calling the constructor, so `_events` may be missing.
import defer * as validate from "../internal/validate.ts";
import { apply, create, defineProperty, getPrototypeOf, ownKeys } from "../internal/primordials.ts";
import defer * as problems from "./problems.ts";

export type EventName = string | symbol;
// biome-ignore lint/suspicious/noExplicitAny: each event has its own arguments
export type Listener = ((...args: any[]) => unknown) & { listener?: Listener };
export type Listeners = Listener[] & { warned?: boolean };
type EventTable = Record<EventName, Listener | Listeners | undefined>;

export interface EmitterOptions {
  captureRejections?: boolean;
}

export const errorMonitor = Symbol("events.errorMonitor");
export const capturesRejections = Symbol("kCapture");
/** Names the events whose listeners come and go often. To delete their places each time would make the table slow. */
export const keptPlaces = Symbol("kept places");
export const defaults = { maxListeners: 10 };

export interface EventEmitter {
  _events: EventTable | undefined;
  _eventsCount: number;
  _maxListeners: number | undefined;
  [capturesRejections]: boolean;
  [keptPlaces]?: Record<EventName, true | undefined>;
  setMaxListeners(limit: number): this;
  getMaxListeners(): number;
  emit(type: EventName, ...args: unknown[]): boolean;
  addListener(type: EventName, listener: Listener): this;
  on(type: EventName, listener: Listener): this;
  prependListener(type: EventName, listener: Listener): this;
  once(type: EventName, listener: Listener): this;
  prependOnceListener(type: EventName, listener: Listener): this;
  removeListener(type: EventName, listener: Listener): this;
  off(type: EventName, listener: Listener): this;
  removeAllListeners(type?: EventName): this;
  listeners(type: EventName): Listener[];
  rawListeners(type: EventName): Listener[];
  listenerCount(type: EventName, listener?: Listener): number;
  eventNames(): EventName[];
}

interface EmitterConstructor {
  new (options?: EmitterOptions): EventEmitter;
  (this: object, options?: EmitterOptions): void;
  prototype: EventEmitter;
  init(this: EventEmitter, options?: EmitterOptions): void;
}

// Not a class: older libraries inherit with `EventEmitter.call(this)`.
const Emitter = function (this: EventEmitter, options?: EmitterOptions): void {
  apply(Emitter.init, this, [options]);
} as EmitterConstructor;
defineProperty(Emitter, "name", { value: "EventEmitter" });
export const EventEmitter = Emitter;

Emitter.init = function init(options) {
  // `Child.prototype = new EventEmitter()` must not make all children share one table.
  if (this._events === undefined || this._events === (getPrototypeOf(this) as EventEmitter)._events) {
    this._events = create(null);
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  if (options?.captureRejections) validate.validateBoolean(options.captureRejections, "options.captureRejections");
  this[capturesRejections] = options?.captureRejections || Emitter.prototype[capturesRejections];
};

function checkListener(listener: unknown): void {
  if (typeof listener !== "function") validate.validateFunction(listener, "listener");
}

export function maxListenersOf(emitter: EventEmitter): number {
  return emitter._maxListeners === undefined ? defaults.maxListeners : emitter._maxListeners;
}

/** A copy, so that it can be walked while listeners come and go. */
function listenersOf(emitter: EventEmitter, type: EventName): Listener[] {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  if (typeof entry === "function") return [entry];
  const copy = new Array<Listener>(entry.length);
  for (let index = 0; index < entry.length; index++) copy[index] = entry[index];
  return copy;
}

function matches(stored: Listener, listener: Listener): boolean {
  return stored === listener || stored.listener === listener;
}

function add(emitter: EventEmitter, type: EventName, listener: Listener, place: "first" | "last"): EventEmitter {
  checkListener(listener);
  if (emitter._events === undefined) {
    emitter._events = create(null);
    emitter._eventsCount = 0;
  } else if (emitter._events.newListener !== undefined) {
    emitter.emit("newListener", type, listener.listener ?? listener);
  }

  const events = emitter._events as EventTable;
  const entry = events[type];
  if (entry === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }

  const list: Listeners = typeof entry === "function" ? [entry] : entry;
  let position = list.length;
  if (place === "first") {
    for (; position > 0; position--) list[position] = list[position - 1];
  }
  list[position] = listener;
  events[type] = list;

  const limit = maxListenersOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    problems.warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

function forget(emitter: EventEmitter, type: EventName): void {
  if (--emitter._eventsCount === 0) emitter._events = create(null);
  else if (emitter[keptPlaces]?.[type]) (emitter._events as EventTable)[type] = undefined;
  else delete emitter._events?.[type];
}

function wrapOnce(emitter: EventEmitter, type: EventName, listener: Listener): Listener {
  checkListener(listener);
  let fired = false;
  function wrapper(...args: unknown[]): unknown {
    // An earlier listener that emits the same event again has already run this one.
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, wrapper);
    return apply(listener, emitter, args);
  }
  wrapper.listener = listener;
  return wrapper;
}

function deliver(emitter: EventEmitter, listener: Listener, type: EventName, args: unknown[]): void {
  const result: unknown = apply(listener, emitter, args);
  if (result !== undefined && result !== null && emitter[capturesRejections]) {
    problems.captureRejection(emitter, result, type, args);
  }
}

const prototype = Emitter.prototype;
prototype._events = undefined;
prototype._eventsCount = 0;
prototype._maxListeners = undefined;
defineProperty(prototype, capturesRejections, { value: false, writable: true });

prototype.setMaxListeners = function setMaxListeners(limit) {
  if (!(typeof limit === "number" && limit >= 0)) throw problems.invalidLimit("setMaxListeners", limit);
  this._maxListeners = limit;
  return this;
};

prototype.getMaxListeners = function getMaxListeners() {
  return maxListenersOf(this);
};

prototype.emit = function emit(type, ...args) {
  if (type === "error") {
    if (this._events?.[errorMonitor] !== undefined) problems.emitWith(this, this.emit, [errorMonitor], args);
    if (this._events?.error === undefined) throw problems.unhandledError(args[0]);
  }
  const entry = this._events?.[type];
  if (entry === undefined) return false;
  if (typeof entry === "function") {
    deliver(this, entry, type, args);
  } else {
    const listeners = listenersOf(this, type);
    for (let index = 0; index < listeners.length; index++) deliver(this, listeners[index], type, args);
  }
  return true;
};

prototype.addListener = function addListener(type, listener) {
  return add(this, type, listener, "last");
};
prototype.on = prototype.addListener;

prototype.prependListener = function prependListener(type, listener) {
  return add(this, type, listener, "first");
};

prototype.once = function once(type, listener) {
  this.on(type, wrapOnce(this, type, listener));
  return this;
};

prototype.prependOnceListener = function prependOnceListener(type, listener) {
  this.prependListener(type, wrapOnce(this, type, listener));
  return this;
};

prototype.removeListener = function removeListener(type, listener) {
  checkListener(listener);
  const events = this._events;
  const entry = events?.[type];
  if (events === undefined || entry === undefined) return this;

  let announced = listener;
  if (typeof entry === "function") {
    if (!matches(entry, listener)) return this;
    // As in Node, only a lone listener is announced unwrapped.
    announced = entry.listener ?? listener;
    forget(this, type);
  } else {
    let position = entry.length - 1;
    while (position >= 0 && !matches(entry[position], listener)) position--;
    if (position < 0) return this;
    for (; position < entry.length - 1; position++) entry[position] = entry[position + 1];
    entry.pop();
    if (entry.length === 0) forget(this, type);
    else if (entry.length === 1) events[type] = entry[0];
  }

  if (events.removeListener !== undefined) this.emit("removeListener", type, announced);
  return this;
};
prototype.off = prototype.removeListener;

prototype.removeAllListeners = function removeAllListeners(type) {
  const events = this._events;
  if (events === undefined) return this;
  const observed = events.removeListener !== undefined;

  // biome-ignore lint/complexity/noArguments: an explicit `undefined` names an event
  if (arguments.length === 0) {
    if (observed) {
      const types = ownKeys(events);
      for (let index = 0; index < types.length; index++) {
        if (types[index] !== "removeListener") this.removeAllListeners(types[index]);
      }
      this.removeAllListeners("removeListener");
    }
    this._events = create(null);
    this._eventsCount = 0;
    return this;
  }

  const name = type as EventName;
  if (observed) {
    const listeners = listenersOf(this, name);
    for (let index = listeners.length - 1; index >= 0; index--) this.removeListener(name, listeners[index]);
  } else if (events[name] !== undefined) {
    forget(this, name);
  }
  return this;
};

prototype.listeners = function listeners(type) {
  const list = listenersOf(this, type);
  for (let index = 0; index < list.length; index++) list[index] = list[index].listener ?? list[index];
  return list;
};

prototype.rawListeners = function rawListeners(type) {
  return listenersOf(this, type);
};

prototype.listenerCount = function listenerCount(type, listener) {
  const entry = this._events?.[type];
  if (entry === undefined) return 0;
  if (listener === undefined || listener === null) return typeof entry === "function" ? 1 : entry.length;
  const list = listenersOf(this, type);
  let count = 0;
  for (let index = 0; index < list.length; index++) {
    if (matches(list[index], listener)) count++;
  }
  return count;
};

prototype.eventNames = function eventNames() {
  const events = this._events;
  if (events === undefined || this._eventsCount === 0) return [];
  // Streams reserve places in the table by storing `undefined`.
  const keys = ownKeys(events);
  const names: EventName[] = [];
  for (let index = 0; index < keys.length; index++) {
    if (events[keys[index]] !== undefined) names[names.length] = keys[index];
  }
  return names;
};
