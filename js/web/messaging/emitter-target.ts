// An EventTarget that also has the methods of an EventEmitter, as Node's MessagePort does.
import { validateFunction, validateNumber, validateString } from "../../core/internal/validate.ts";
import { CustomEvent, type Event } from "../event.ts";
import { EventTarget, ownListeners } from "../event-target.ts";
import { type Listener, ONCE } from "../listeners.ts";
import { MessageEvent } from "../message-event.ts";

type EmitterListener = (value: unknown) => unknown;

/** Such a listener gets what the event carries, and not the event. */
function payloadOf(event: Event): unknown {
  if (event instanceof MessageEvent) return event.data;
  return event instanceof CustomEvent ? event.detail : event;
}

export class EmitterTarget extends EventTarget {
  /** By type, and then by the script's function. */
  readonly #added = new Map<string, WeakMap<EmitterListener, Listener>>();

  #add(type: string, callback: EmitterListener, flags: number): this {
    validateFunction(callback, "listener");
    const added = this.#added.get(type) ?? new WeakMap();
    this.#added.set(type, added);
    if (added.get(callback)?.list !== undefined) return this;
    const passPayload = (event: Event): unknown => Reflect.apply(callback, this, [payloadOf(event)]);
    added.set(callback, ownListeners(this).add(type, passPayload, flags));
    return this;
  }

  on(type: string, listener: EmitterListener): this {
    return this.#add(type, listener, 0);
  }

  addListener(type: string, listener: EmitterListener): this {
    return this.#add(type, listener, 0);
  }

  once(type: string, listener: EmitterListener): this {
    return this.#add(type, listener, ONCE);
  }

  off(type: string, listener: EmitterListener): this {
    return this.removeListener(type, listener);
  }

  removeListener(type: string, listener: EmitterListener): this {
    this.#added.get(type)?.get(listener)?.remove();
    this.removeEventListener(type, listener);
    return this;
  }

  removeAllListeners(type?: string): this {
    for (const each of type === undefined ? this.eventNames() : [type]) {
      for (const listener of ownListeners(this).listOf(each)?.snapshot() ?? []) listener.remove();
    }
    return this;
  }

  emit(type: string, value?: unknown): boolean {
    validateString(type, "type");
    const isHeard = this.listenerCount(type) > 0;
    const carriesData = type === "message" || type === "messageerror";
    this.dispatchEvent(
      carriesData ? new MessageEvent(type, { data: value }) : new CustomEvent(type, { detail: value }),
    );
    return isHeard;
  }

  listenerCount(type: string): number {
    return ownListeners(this).listOf(type)?.size ?? 0;
  }

  eventNames(): string[] {
    return ownListeners(this).types();
  }

  getMaxListeners(): number {
    return ownListeners(this).maxListeners;
  }

  setMaxListeners(count: number): void {
    validateNumber(count, "n");
    ownListeners(this).maxListeners = count;
  }
}
