// events.on(): events as an async iterator.
import { invalidArgType } from "../../core/internal/errors.ts";
import { getPrototypeOf, newList, setPrototypeOf } from "../../core/internal/primordials.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import defer * as abortListeners from "../../web/abort-listener.ts";
import type { SignalLike, Subscription } from "../../web/abort-listener.ts";
import type { EventName, Listener } from "../../core/events/emitter.ts";
import { abortErrorOf, type EventSource, isEmitter, listen, liveSignal, unlisten } from "./sources.ts";

export interface OnOptions {
  signal?: SignalLike;
  /** Events that end the iteration. */
  close?: EventName[];
  highWaterMark?: number;
  lowWaterMark?: number;
  /** Node's earlier spellings. */
  highWatermark?: number;
  lowWatermark?: number;
}

type Result = IteratorResult<unknown, undefined>;
type Pausable = EventSource & { pause(): void; resume(): void };

interface Reader {
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Link<Item> {
  item: Item;
  next: Link<Item> | undefined;
}

const asyncIteratorPrototype = getPrototypeOf(getPrototypeOf(async function* () {}.prototype) as object);

class Queue<Item> {
  size = 0;
  #first: Link<Item> | undefined;
  #last: Link<Item> | undefined;

  push(item: Item): void {
    const link = { item, next: undefined };
    if (this.#last === undefined) this.#first = link;
    else this.#last.next = link;
    this.#last = link;
    this.size++;
  }

  /** The queue must not be empty. */
  shift(): Item {
    const { item, next } = this.#first as Link<Item>;
    this.#first = next;
    if (--this.size === 0) this.#last = undefined;
    return item;
  }
}

/** Events wait for readers, or readers for events; never both. An error comes after the events that preceded it. */
class EventBuffer {
  readonly #source: EventSource;
  readonly #highWaterMark: number;
  readonly #lowWaterMark: number;
  readonly #events = new Queue<unknown>();
  readonly #readers = new Queue<Reader>();
  readonly #listeners = newList<{ type: EventName; listener: Listener }>();
  #failure: { error: unknown } | undefined;
  #paused = false;
  #closed = false;
  subscription: Subscription | undefined;

  constructor(source: EventSource, options: OnOptions) {
    this.#source = source;
    this.#highWaterMark = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
    this.#lowWaterMark = options.lowWaterMark ?? options.lowWatermark ?? 1;
    validateInteger(this.#highWaterMark, "options.highWaterMark", 1);
    validateInteger(this.#lowWaterMark, "options.lowWaterMark", 1);
  }

  listen(type: EventName, listener: Listener): void {
    listen(this.#source, type, listener);
    this.#listeners[this.#listeners.length] = { type, listener };
  }

  push(value: unknown): void {
    if (this.#readers.size > 0) {
      this.#readers.shift().resolve({ done: false, value });
      return;
    }
    this.#events.push(value);
    if (!this.#paused && this.#events.size > this.#highWaterMark) {
      this.#paused = true;
      (this.#source as Pausable).pause();
    }
  }

  read(reader: Reader): void {
    if (this.#events.size > 0) {
      const value = this.#events.shift();
      if (this.#paused && !this.#closed && this.#events.size < this.#lowWaterMark) {
        this.#paused = false;
        (this.#source as Pausable).resume();
      }
      reader.resolve({ done: false, value });
    } else if (this.#failure !== undefined) {
      reader.reject(this.#failure.error);
      this.#failure = undefined;
    } else if (this.#closed) {
      reader.resolve({ done: true, value: undefined });
    } else {
      this.#readers.push(reader);
    }
  }

  fail(error: unknown): void {
    if (this.#readers.size > 0) this.#readers.shift().reject(error);
    else this.#failure = { error };
    this.close();
  }

  close(): void {
    this.#closed = true;
    this.subscription?.remove();
    while (this.#listeners.length > 0) {
      const { type, listener } = this.#listeners[this.#listeners.length - 1];
      this.#listeners.length--;
      unlisten(this.#source, type, listener);
    }
    while (this.#readers.size > 0) this.#readers.shift().resolve({ done: true, value: undefined });
  }
}

export function on(source: EventSource, type: EventName, options: OnOptions = {}): AsyncIterableIterator<unknown> {
  return iterateEvents(source, type, options, false);
}

/** @param givesFirst Each value is an event's first argument, and not the list of them. */
export function iterateEvents(
  source: EventSource,
  type: EventName,
  options: OnOptions,
  givesFirst: boolean,
): AsyncIterableIterator<unknown> {
  const signal = liveSignal(options);
  const buffer = new EventBuffer(source, options);
  buffer.listen(type, (...args) => buffer.push(givesFirst ? args[0] : args));
  if (type !== "error" && isEmitter(source)) buffer.listen("error", (error) => buffer.fail(error));
  const closers = options.close ?? [];
  for (let index = 0; index < closers.length; index++) buffer.listen(closers[index], () => buffer.close());
  if (signal !== undefined)
    buffer.subscription = abortListeners.onAbort(signal, () => buffer.fail(abortErrorOf(signal)));

  const iterator = {
    next(): Promise<Result> {
      return new Promise((resolve, reject) => buffer.read({ resolve, reject }));
    },
    async return(): Promise<Result> {
      buffer.close();
      return { done: true, value: undefined };
    },
    throw(error: unknown): void {
      if (!(error instanceof Error)) throw invalidArgType("EventEmitter.AsyncIterator", "an instance of Error", error);
      buffer.fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
  return setPrototypeOf(iterator, asyncIteratorPrototype);
}
