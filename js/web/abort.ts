// AbortController and AbortSignal. abort-sources.ts explains how `timeout` and `any` avoid leaks.
import type { Trace } from "../core/errors/stack.ts";
import defer * as stacks from "../core/errors/stack.ts";
import { codedError } from "../core/internal/errors.ts";
import { apply, isArray, type List, newList } from "../core/internal/primordials.ts";
import { validateInteger } from "../core/internal/validate.ts";
import defer * as sources from "./abort-sources.ts";
import type { Follower, Lease } from "./abort-sources.ts";
import type { Removable } from "./collection.ts";
import { fire, runBlind } from "./dispatch.ts";
import defer * as exceptions from "./dom-exception.ts";
import { EventTarget, lateTable, ownListeners } from "./event-target.ts";
import { BLIND, type Listener, ListenerTable, ONCE, UNSTOPPABLE } from "./listeners.ts";
import {
  conversionError,
  customInspect,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  setAttributes,
  showFields,
  showName,
} from "./webidl.ts";

const LONGEST_TIMEOUT = 2 ** 32 - 1;
const ABORTED = "This operation was aborted";
/** Only this file can make a signal. */
const PERMIT = Symbol();

/** A built-in that listens to a signal which has no table of listeners. Most signals never have another listener. */
class SoleListener implements Removable {
  /** Undefined once removed. */
  declare callback: (() => void) | undefined;
  /** What has taken its place, once the signal has a table. */
  declare successor: Listener | undefined;

  constructor(callback: () => void) {
    this.callback = callback;
    this.successor = undefined;
  }

  remove(): void {
    this.callback = undefined;
    this.successor?.remove();
  }
}

let abortSignal: (signal: AbortSignal, reason: unknown) => void;
let isSignal: (value: unknown) => boolean;
let unmadeReasonOf: (value: object) => Trace | undefined;
let listenAlone: (value: object, callback: () => void) => Removable | undefined;

function defaultReason(): Error {
  return new exceptions.DOMException(ABORTED, "AbortError");
}

/** Unlike most built-ins, those defined in Web IDL take no polyfill's signal. */
export function requireSignal(value: unknown, name: string): asserts value is AbortSignal {
  if (!isSignal(value)) throw conversionError(`${name} is not of type AbortSignal.`);
}

function toSequence(signals: unknown): ArrayLike<unknown> {
  if (isArray(signals)) return signals;
  if (
    typeof (signals as Partial<Iterable<unknown>> | undefined)?.[Symbol.iterator] !== "function" ||
    !isObject(signals)
  ) {
    throw conversionError("signals cannot be converted to sequence.");
  }
  return [...(signals as Iterable<unknown>)];
}

export class AbortSignal extends EventTarget {
  /** Undefined until the abort, and never after it. A follower learns it in #currentReason(). */
  #reason: unknown = undefined;
  /** Stands for the default reason, which is dear to make and seldom read. */
  #abortedAt: Trace | undefined = undefined;
  /** A controller's signal becomes a source when it is first given to any(). Every other signal is a follower. */
  #lease: Lease | undefined = undefined;
  #follower: Follower | undefined = undefined;
  #handler: unknown = null;
  #handlerListener: Listener | undefined = undefined;
  /** Null once it has a table. */
  #soleListener: SoleListener | undefined | null = undefined;

  static {
    isSignal = (value) => isObject(value) && #reason in value;
    unmadeReasonOf = (value) => (#abortedAt in value ? value.#abortedAt : undefined);
    listenAlone = (value, callback) => {
      if (!(#soleListener in value)) return undefined;
      const sole = value.#soleListener;
      if (sole === null || sole?.callback !== undefined) return undefined;
      value.#soleListener = new SoleListener(callback);
      return value.#soleListener;
    };
    lateTable.make = (target) => (target as AbortSignal).#makeTable();
    abortSignal = (signal, reason) => {
      if (signal.#reason !== undefined || signal.#abortedAt !== undefined) return;
      if (reason === undefined) signal.#abortedAt = stacks.captureTrace();
      else signal.#reason = reason;
      const sole = signal.#soleListener;
      if (signal.#lease !== undefined) {
        signal.#lease.source.abort(signal.#currentReason(), ownListeners(signal));
      } else if (sole === null) {
        fire(ownListeners(signal), "abort");
      } else if (sole?.callback !== undefined) {
        signal.#soleListener = undefined;
        runBlind(sole.callback);
      }
    };
  }

  constructor(permit: unknown = undefined) {
    if (permit !== PERMIT) throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
    super(lateTable);
  }

  static #check(receiver: unknown): AbortSignal {
    if (typeof receiver === "object" && receiver !== null && #reason in receiver) return receiver;
    throw invalidThis("AbortSignal");
  }

  #makeTable(): ListenerTable {
    // One signal is often shared by many operations, so there is no leak warning unless a script sets a limit.
    const table = new ListenerTable(this, 0);
    const sole = this.#soleListener;
    if (sole?.callback !== undefined) sole.successor = table.add("abort", sole.callback, BLIND | ONCE | UNSTOPPABLE);
    this.#soleListener = null;
    return table;
  }

  #currentReason(): unknown {
    if (this.#abortedAt !== undefined) {
      this.#reason = defaultReason();
      stacks.attach(this.#reason as Error, this.#abortedAt);
      this.#abortedAt = undefined;
    }
    if (this.#reason === undefined) this.#reason = this.#follower?.cause()?.reason;
    return this.#reason;
  }

  #becomeFollower(): Follower {
    this.#follower = new sources.Follower(ownListeners(this));
    return this.#follower;
  }

  static abort(reason: unknown = defaultReason()): AbortSignal {
    const signal = new AbortSignal(PERMIT);
    signal.#reason = reason;
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    validateInteger(delay, "delay", 0, LONGEST_TIMEOUT);
    const signal = new AbortSignal(PERMIT);
    signal.#becomeFollower().follow(sources.timerLease(delay));
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const sequence = toSequence(signals);
    const inputs: List<AbortSignal> = newList();
    for (let index = 0; index < sequence.length; index++) {
      const input = sequence[index];
      requireSignal(input, `signals[${index}]`);
      inputs[index] = input;
    }

    const signal = new AbortSignal(PERMIT);
    for (let index = 0; index < inputs.length; index++) {
      signal.#reason = inputs[index].#currentReason();
      if (signal.#reason !== undefined) return signal;
    }

    const follower = signal.#becomeFollower();
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      if (input.#follower === undefined) {
        input.#lease ??= new sources.Lease();
        follower.follow(input.#lease);
      } else {
        follower.followSourcesOf(input.#follower);
      }
    }
    return signal;
  }

  get aborted(): boolean {
    if (AbortSignal.#check(this).#follower !== undefined) return this.#currentReason() !== undefined;
    return this.#abortedAt !== undefined || this.#reason !== undefined;
  }

  get reason(): unknown {
    return AbortSignal.#check(this).#currentReason();
  }

  throwIfAborted(): void {
    const reason = AbortSignal.#check(this).#currentReason();
    if (reason !== undefined) throw reason;
  }

  get onabort(): unknown {
    ownListeners(this);
    return AbortSignal.#check(this).#handler;
  }

  /** A handler that replaces another keeps its place among the listeners. */
  set onabort(handler: unknown) {
    const table = ownListeners(this);
    AbortSignal.#check(this).#handler = isObject(handler) || typeof handler === "function" ? handler : null;
    if (typeof handler === "function") {
      this.#handlerListener ??= table.add("abort", (event) => apply(this.#handler as () => unknown, this, [event]), 0);
    } else {
      this.#handlerListener?.remove();
      this.#handlerListener = undefined;
    }
  }

  override [customInspect](depth: number, options?: InspectOptions): string | this {
    return depth < 0 ? showName(this, options) : showFields(this, { aborted: this.aborted }, options);
  }
}
defineInterface(AbortSignal, "AbortSignal");
setAttributes(AbortSignal.prototype, "reason", { enumerable: false });
setAttributes(AbortSignal.prototype, "throwIfAborted", { enumerable: false });

/** Where a signal was aborted with no reason, for as long as nobody has asked for its default one. */
export const traceOfUnmadeReason = unmadeReasonOf;

/** Listens without making a table. Gives undefined for a foreign signal, and for one that may have other listeners. */
export const becomeSoleListener = listenAlone;

/** AbortSignal.any() as it was before any script could replace it. */
export const followerOf = AbortSignal.any;

export class AbortController {
  readonly #signal = new AbortSignal(PERMIT);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = undefined): void {
    abortSignal(this.#signal, reason);
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    return depth < 0 ? this : showFields(this, { signal: this.signal }, options);
  }
}
defineInterface(AbortController, "AbortController");
