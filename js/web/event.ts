// Event and CustomEvent. Targets form no tree, so an event is only ever at its target.
// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import { validateObject } from "../core/internal/validate.ts";
import defer * as clock from "../core/loop/clock.ts";
import {
  customInspect,
  defineConstant,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  missingArguments,
  setAttributes,
  showFields,
} from "./webidl.ts";

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

/** The part of an event that dispatching reads and writes. */
export class EventState {
  type: string;
  bubbles: boolean;
  cancelable: boolean;
  readonly composed: boolean;
  readonly timeStamp = clock.now();
  target: object | null = null;
  trusted = false;
  dispatching = false;
  inPassiveListener = false;
  canceled = false;
  propagationStopped = false;
  stoppedImmediately = false;

  constructor(type: unknown, init: EventInit | null | undefined) {
    this.bubbles = !!init?.bubbles;
    this.cancelable = !!init?.cancelable;
    this.composed = !!init?.composed;
    this.type = `${type}`;
  }

  cancel(): void {
    if (this.cancelable && !this.inPassiveListener) this.canceled = true;
  }
}

const NONE = 0;
const AT_TARGET = 2;

let readState: (value: unknown) => EventState | undefined;

/** Undefined for anything but an Event. */
export function eventStateOf(value: unknown): EventState | undefined {
  return readState(value);
}

function own(receiver: unknown): EventState {
  const state = readState(receiver);
  if (state === undefined) throw invalidThis("Event");
  return state;
}

export class Event {
  readonly #state: EventState;

  static {
    readState = (value) => (isObject(value) && #state in value ? value.#state : undefined);
  }

  constructor(type: string, options: EventInit | null | undefined = undefined) {
    if (arguments.length === 0) throw missingArguments("type");
    if (options !== undefined && options !== null) validateObject(options, "options");
    this.#state = new EventState(type, options);
  }

  initEvent(type: string, bubbles = false, cancelable = false): void {
    if (arguments.length === 0) throw missingArguments("type");
    const state = own(this);
    if (state.dispatching) return;
    state.type = `${type}`;
    state.bubbles = !!bubbles;
    state.cancelable = !!cancelable;
  }

  stopImmediatePropagation(): void {
    const state = own(this);
    state.propagationStopped = true;
    state.stoppedImmediately = true;
  }

  preventDefault(): void {
    own(this).cancel();
  }

  get target(): object | null {
    return own(this).target;
  }

  get currentTarget(): object | null {
    const state = own(this);
    return state.dispatching ? state.target : null;
  }

  get srcElement(): object | null {
    return own(this).target;
  }

  get type(): string {
    return own(this).type;
  }

  get cancelable(): boolean {
    return own(this).cancelable;
  }

  get defaultPrevented(): boolean {
    return own(this).canceled;
  }

  get timeStamp(): number {
    return own(this).timeStamp;
  }

  composedPath(): (object | null)[] {
    const state = own(this);
    return state.dispatching ? [state.target] : [];
  }

  get returnValue(): boolean {
    return !own(this).canceled;
  }

  set returnValue(value: boolean) {
    const state = own(this);
    if (!value) state.cancel();
  }

  get bubbles(): boolean {
    return own(this).bubbles;
  }

  get composed(): boolean {
    return own(this).composed;
  }

  get eventPhase(): number {
    return own(this).dispatching ? AT_TARGET : NONE;
  }

  get cancelBubble(): boolean {
    return own(this).propagationStopped;
  }

  set cancelBubble(value: boolean) {
    const state = own(this);
    if (value) state.propagationStopped = true;
  }

  stopPropagation(): void {
    own(this).propagationStopped = true;
  }

  get isTrusted(): boolean {
    return readState(this)?.trusted ?? false;
  }

  [customInspect](depth: number, options?: InspectOptions): string {
    const { type, canceled, cancelable, timeStamp } = own(this);
    if (depth < 0) return this.constructor.name;
    return showFields(this, { type, defaultPrevented: canceled, cancelable, timeStamp }, options);
  }
}
defineInterface(Event, "Event");
setAttributes(Event.prototype, "isTrusted", { configurable: false });
defineConstant(Event, "NONE", NONE);
defineConstant(Event, "CAPTURING_PHASE", 1);
defineConstant(Event, "AT_TARGET", AT_TARGET);
defineConstant(Event, "BUBBLING_PHASE", 3);

export class CustomEvent extends Event {
  readonly #detail: unknown;

  constructor(type: string, options: (EventInit & { detail?: unknown }) | null | undefined = undefined) {
    if (arguments.length === 0) throw missingArguments("type");
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail(): unknown {
    if (!isObject(this) || !(#detail in this)) throw invalidThis("CustomEvent");
    return this.#detail;
  }
}
defineInterface(CustomEvent, "CustomEvent");

/** An event that the runtime itself fires. */
export function trustedEvent(type: string): Event {
  const event = new Event(type);
  own(event).trusted = true;
  return event;
}
