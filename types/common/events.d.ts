interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

declare class Event {
  constructor(type: string, init?: EventInit);
  readonly type: string;
  readonly target: EventTarget | null;
  readonly currentTarget: EventTarget | null;
  readonly eventPhase: number;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly composed: boolean;
  readonly defaultPrevented: boolean;
  readonly isTrusted: boolean;
  readonly timeStamp: number;
  composedPath(): EventTarget[];
  preventDefault(): void;
  stopPropagation(): void;
  stopImmediatePropagation(): void;
}

declare class CustomEvent<Detail = unknown> extends Event {
  constructor(type: string, init?: EventInit & { detail?: Detail });
  readonly detail: Detail;
}

type EventListenerOrEventListenerObject = ((event: Event) => void) | { handleEvent(event: Event): void };

interface AddEventListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: AbortSignal;
}

declare class EventTarget {
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject | null,
    options?: AddEventListenerOptions | boolean,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject | null,
    options?: { capture?: boolean } | boolean,
  ): void;
  dispatchEvent(event: Event): boolean;
}

declare class AbortSignal extends EventTarget {
  private constructor();
  static abort(reason?: unknown): AbortSignal;
  /** Its timer never holds the loop. */
  static timeout(delay: number): AbortSignal;
  static any(signals: Iterable<AbortSignal>): AbortSignal;
  readonly aborted: boolean;
  readonly reason: any;
  onabort: ((this: AbortSignal, event: Event) => void) | null;
  throwIfAborted(): void;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
}

declare class DOMException extends Error {
  constructor(message?: string, name?: string | { name?: string; cause?: unknown });
  readonly code: number;
}

declare module "node:events" {
  type Name = string | symbol;
  type Listener = (...args: any[]) => void;
  type Source = EventEmitter | EventTarget;

  class EventEmitter {
    constructor(options?: { captureRejections?: boolean });
    on(name: Name, listener: Listener): this;
    once(name: Name, listener: Listener): this;
    off(name: Name, listener: Listener): this;
    addListener(name: Name, listener: Listener): this;
    prependListener(name: Name, listener: Listener): this;
    prependOnceListener(name: Name, listener: Listener): this;
    removeListener(name: Name, listener: Listener): this;
    removeAllListeners(name?: Name): this;
    emit(name: Name, ...args: unknown[]): boolean;
    eventNames(): Name[];
    listeners(name: Name): Listener[];
    rawListeners(name: Name): Listener[];
    listenerCount(name: Name, listener?: Listener): number;
    getMaxListeners(): number;
    setMaxListeners(count: number): this;
  }

  namespace EventEmitter {
    function once(source: Source, name: Name, options?: { signal?: AbortSignal }): Promise<any[]>;
    function on(
      source: Source,
      name: Name,
      options?: { signal?: AbortSignal; close?: Name[]; highWaterMark?: number; lowWaterMark?: number },
    ): AsyncIterableIterator<any[]>;
    function addAbortListener(signal: AbortSignal, listener: (event: Event) => void): Disposable;
    function listenerCount(source: Source, name: Name): number;
    function getEventListeners(source: Source, name: Name): Listener[];
    function getMaxListeners(source: Source): number;
    function setMaxListeners(count?: number, ...sources: Source[]): void;
    let defaultMaxListeners: number;
    let captureRejections: boolean;
    const captureRejectionSymbol: unique symbol;
    const errorMonitor: unique symbol;

    /** Its listeners run in the async context in which it was made. */
    class EventEmitterAsyncResource extends EventEmitter {
      constructor(options?: { name?: string; captureRejections?: boolean });
      readonly asyncResource: import("node:async_hooks").AsyncResource;
      emitDestroy(): void;
    }
  }

  import Self = EventEmitter;
  namespace EventEmitter {
    export { Self as EventEmitter };
  }

  export = EventEmitter;
}
