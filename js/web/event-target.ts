// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import { defaults } from "../core/events/emitter.ts";
import { codedError, invalidArgType } from "../core/internal/errors.ts";
import { validateAbortSignal, validateObject } from "../core/internal/validate.ts";
import defer * as warnings from "../core/process/warnings.ts";
import defer * as abortListeners from "./abort-listener.ts";
import type { SignalLike } from "./abort-listener.ts";
import { dispatch } from "./dispatch.ts";
import defer * as events from "./event.ts";
import type { Event } from "./event.ts";
import { CAPTURE, type ListenerCallback, ListenerTable, ONCE, PASSIVE } from "./listeners.ts";
import {
  customInspect,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  missingArguments,
  showFields,
  toDOMString,
} from "./webidl.ts";

export interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: SignalLike;
}

/** Given to the constructor, it puts off making the table until something asks for it. abort.ts supplies `make`. */
export const lateTable = { make: undefined as unknown as (target: EventTarget) => ListenerTable };

let readTable: (value: unknown) => ListenerTable | undefined;

/** Undefined for anything but an EventTarget. */
export function listenerTableOf(value: unknown): ListenerTable | undefined {
  return readTable(value);
}

/** The table of a method's receiver, which must be an EventTarget. */
export function ownListeners(receiver: unknown): ListenerTable {
  const table = readTable(receiver);
  if (table === undefined) throw invalidThis("EventTarget");
  return table;
}

/** False for null and undefined, which are allowed and mean no listener. */
function isListener(value: unknown): value is ListenerCallback {
  if (value === null || value === undefined) return false;
  if (typeof value === "function" || typeof value === "object") return true;
  throw invalidArgType("listener", "an instance of EventListener", value);
}

function readOptions(options: unknown): { flags: number; signal?: SignalLike } {
  if (typeof options === "boolean") return { flags: options ? CAPTURE : 0, signal: undefined };
  if (options === undefined || options === null) return { flags: 0, signal: undefined };
  if (typeof options !== "object" && typeof options !== "function") validateObject(options, "options");
  const { once, capture, passive, signal } = options as ListenerOptions;
  validateAbortSignal(signal, "options.signal");
  return { flags: (once ? ONCE : 0) | (capture ? CAPTURE : 0) | (passive ? PASSIVE : 0), signal };
}

function warnOfMissingListener(target: object, type: unknown, listener: unknown): void {
  const warning = new Error(`addEventListener called with ${listener} which has no effect.`) as Error &
    Record<string, unknown>;
  warning.name = "AddEventListenerArgumentTypeWarning";
  warning.target = target;
  warning.type = type;
  warnings.issueWarning(warning);
}

export class EventTarget {
  #listeners: ListenerTable | undefined;

  constructor(manner: unknown = undefined) {
    if (manner !== lateTable) this.#listeners = new ListenerTable(this, defaults.maxListeners);
  }

  static {
    readTable = (value) => {
      if (!isObject(value) || !(#listeners in value)) return undefined;
      value.#listeners ??= lateTable.make(value);
      return value.#listeners;
    };
  }

  addEventListener(type: string, listener: unknown, options: ListenerOptions | boolean | undefined = undefined): void {
    const table = ownListeners(this);
    if (arguments.length < 2) throw missingArguments("type", "listener");
    const { flags, signal } = readOptions(options);
    if (!isListener(listener)) {
      warnOfMissingListener(this, type, listener);
      return;
    }
    const name = toDOMString(type);
    if (signal?.aborted || table.find(name, listener, flags) !== undefined) return;
    const added = table.add(name, listener, flags);
    if (signal !== undefined) abortListeners.removeOnAbort(signal, added);
  }

  removeEventListener(
    type: string,
    listener: unknown,
    options: ListenerOptions | boolean | undefined = undefined,
  ): void {
    const table = ownListeners(this);
    if (arguments.length < 2) throw missingArguments("type", "listener");
    if (!isListener(listener)) return;
    const capture = typeof options === "boolean" ? options : options?.capture;
    table.find(toDOMString(type), listener, capture ? CAPTURE : 0)?.remove();
  }

  dispatchEvent(event: Event): boolean {
    const table = ownListeners(this);
    if (arguments.length === 0) throw missingArguments("event");
    const state = events.eventStateOf(event);
    if (state === undefined) throw invalidArgType("event", "an instance of Event", event);
    if (state.dispatching) {
      throw codedError(Error, "ERR_EVENT_RECURSION", `The event "${state.type}" is already being dispatched`);
    }
    dispatch(table, event, state);
    return !state.canceled;
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    ownListeners(this);
    return depth < 0 ? this.constructor.name : showFields(this, {}, options);
  }
}
defineInterface(EventTarget, "EventTarget");
