// AbortController and AbortSignal. abort-sources.ts explains how `timeout` and `any` avoid leaks.
import { codedError } from "../internal/errors.ts";
import { apply, isArray, type List, newList } from "../internal/primordials.ts";
import { validateInteger } from "../internal/validate.ts";
import defer * as background from "../timers/background.ts";
import defer * as sources from "./abort-sources.ts";
import type { Follower, Source } from "./abort-sources.ts";
import { fire } from "./dispatch.ts";
import { DOMException } from "./dom-exception.ts";
import { EventTarget, ownListeners } from "./event-target.ts";
import type { Listener } from "./listeners.ts";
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

let abortSignal: (signal: AbortSignal, reason: unknown) => void;
let isAborted: (signal: AbortSignal) => boolean;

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
  /** Undefined until the abort, and never after it. */
  #reason: unknown = undefined;
  /** A controller's signal becomes a source when it is first given to any(). Every other signal is a follower. */
  #source: Source<AbortSignal> | undefined = undefined;
  #follower: Follower<AbortSignal> | undefined = undefined;
  #handler: unknown = null;
  #handlerListener: Listener | undefined = undefined;

  static {
    isAborted = (signal) => signal.#reason !== undefined;
    abortSignal = (signal, reason) => {
      signal.#reason = reason;
      if (signal.#source === undefined) fire(ownListeners(signal), "abort");
      else AbortSignal.#abortFollowers(signal.#source, reason, signal);
    };
  }

  constructor(permit: unknown = undefined) {
    if (permit !== PERMIT) throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
    super();
    // One signal is often shared by many operations, so there is no leak warning unless a script sets a limit.
    ownListeners(this).maxListeners = 0;
  }

  static #is(value: unknown): value is AbortSignal {
    return isObject(value) && #reason in value;
  }

  static #check(receiver: unknown): AbortSignal {
    if (AbortSignal.#is(receiver)) return receiver;
    throw invalidThis("AbortSignal");
  }

  /** Every follower reads as aborted before any listener runs. */
  static #abortFollowers(source: Source<AbortSignal>, reason: unknown, origin?: AbortSignal): void {
    const signals = source.takeSignals();
    for (let index = 0; index < signals.length; index++) signals[index].#reason = reason;
    if (origin !== undefined) fire(ownListeners(origin), "abort");
    for (let index = 0; index < signals.length; index++) fire(ownListeners(signals[index]), "abort");
  }

  /** Apart from timeout(), so that the timer's closure cannot see the signal. */
  static #timerSource(delay: number): Source<AbortSignal> {
    const source = new sources.Source<AbortSignal>();
    source.timer = background.setBackgroundTimeout(() => {
      AbortSignal.#abortFollowers(source, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    }, delay);
    return source;
  }

  #becomeFollower(): Follower<AbortSignal> {
    this.#follower = new sources.Follower<AbortSignal>(this);
    ownListeners(this).watcher = this.#follower;
    return this.#follower;
  }

  static abort(reason: unknown = new DOMException(ABORTED, "AbortError")): AbortSignal {
    const signal = new AbortSignal(PERMIT);
    signal.#reason = reason;
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    validateInteger(delay, "delay", 0, LONGEST_TIMEOUT);
    const source = AbortSignal.#timerSource(delay);
    const signal = new AbortSignal(PERMIT);
    signal.#becomeFollower().follow(source);
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const sequence = toSequence(signals);
    const inputs: List<AbortSignal> = newList();
    for (let index = 0; index < sequence.length; index++) {
      const input = sequence[index];
      if (!AbortSignal.#is(input)) throw conversionError(`signals[${index}] is not of type AbortSignal.`);
      inputs[index] = input;
    }

    const signal = new AbortSignal(PERMIT);
    for (let index = 0; index < inputs.length; index++) {
      signal.#reason = inputs[index].#reason;
      if (signal.#reason !== undefined) return signal;
    }

    const follower = signal.#becomeFollower();
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      if (input.#follower === undefined) {
        input.#source ??= new sources.Source();
        follower.follow(input.#source);
      } else {
        follower.followSourcesOf(input.#follower);
      }
    }
    return signal;
  }

  get aborted(): boolean {
    return AbortSignal.#check(this).#reason !== undefined;
  }

  get reason(): unknown {
    return AbortSignal.#check(this).#reason;
  }

  throwIfAborted(): void {
    const reason = AbortSignal.#check(this).#reason;
    if (reason !== undefined) throw reason;
  }

  get onabort(): unknown {
    ownListeners(this);
    return AbortSignal.#check(this).#handler;
  }

  /** A handler that replaces another keeps its place among the listeners. */
  set onabort(handler: unknown) {
    const table = ownListeners(this);
    AbortSignal.#check(this).#handler = handler ?? null;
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

export class AbortController {
  readonly #signal = new AbortSignal(PERMIT);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = undefined): void {
    if (isAborted(this.#signal)) return;
    abortSignal(this.#signal, reason === undefined ? new DOMException(ABORTED, "AbortError") : reason);
  }

  [customInspect](depth: number, options?: InspectOptions): string | this {
    return depth < 0 ? this : showFields(this, { signal: this.signal }, options);
  }
}
defineInterface(AbortController, "AbortController");
