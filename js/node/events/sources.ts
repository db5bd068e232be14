// Listening to an emitter or an EventTarget alike, for once() and on().
import { AbortError, invalidArgType } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateObject } from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { EventTarget } from "../../web/event-target.ts";
import type { EventEmitter, EventName, Listener } from "../../core/events/emitter.ts";

export type EventSource = EventEmitter | EventTarget;

export function isEmitter(source: EventSource): source is EventEmitter {
  return typeof (source as EventEmitter).on === "function";
}

export function listen(source: EventSource, type: EventName, listener: Listener, once = false): void {
  if (isEmitter(source)) {
    if (once) source.once(type, listener);
    else source.on(type, listener);
  } else if (typeof source.addEventListener === "function") {
    source.addEventListener(type as string, listener, { once });
  } else {
    throw invalidArgType("emitter", "an instance of EventEmitter", source);
  }
}

export function unlisten(source: EventSource, type: EventName, listener: Listener): void {
  if (typeof (source as EventEmitter).removeListener === "function") {
    (source as EventEmitter).removeListener(type, listener);
  } else {
    (source as EventTarget).removeEventListener(type as string, listener);
  }
}

export function abortErrorOf(signal: SignalLike): AbortError {
  return new AbortError(undefined, { cause: signal.reason });
}

/** The `signal` option, if there is one. Throws if it is already aborted. */
export function liveSignal(options: { signal?: SignalLike }): SignalLike | undefined {
  validateObject(options, "options");
  const { signal } = options;
  validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}
