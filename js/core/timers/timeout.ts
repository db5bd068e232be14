// Timeouts and intervals, as scripts see them.
import { deadlineOf, loopTime } from "native:loop";
import { getPrototypeOf } from "../internal/primordials.ts";
import { type Callback, validateFunction } from "../internal/validate.ts";
import { coerceDelay, MAX_DELAY } from "./delay.ts";
import defer * as ids from "./ids.ts";
import { keptArguments } from "./limits.ts";
import { arm, FOREGROUND, HAS_ID, NO_SLOT, originalOf, REF, release, setRef, type Timer } from "./table.ts";

/** Node's `_idleTimeout` for a timer that was cleared. */
export const CLEARED = -1;

let isGenuine: (value: object) => boolean;

/** The timer that a script's handle stands for, if any. A genuine one is spared the cache miss of the table. */
function timerBehind(handle: Timer): Timer | undefined {
  return isGenuine(handle) ? handle : originalOf(handle);
}

export class Timeout implements Timer {
  // Assigned in the constructor, which is how the engine learns to keep all six inside the object.
  declare _idleTimeout: number;
  declare _onTimeout: Callback | undefined;
  declare _timerArgs: unknown[] | undefined;
  declare _repeat: number | null;
  declare _slot: number;
  declare _flags: number;

  /** Makes a timer that is not yet armed. */
  constructor(callback: Callback, delay: number, args: unknown[] | undefined, repeat: number | null, flags: number) {
    this._idleTimeout = delay;
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeat;
    this._slot = NO_SLOT;
    this._flags = flags;
  }

  /** Only an object that this class made has its private methods, and they take no room in it. */
  #brand(): void {}

  static {
    isGenuine = (value) => #brand in value;
  }

  get _destroyed(): boolean {
    return this._slot === NO_SLOT;
  }

  set _destroyed(destroyed: boolean) {
    const timer = timerBehind(this);
    if (destroyed && timer) release(timer);
  }

  /** When the current delay began, on performance.now()'s clock. Libraries work out the time left from it. */
  get _idleStart(): number | null {
    return this._slot === NO_SLOT ? null : deadlineOf(this._slot) - wholeDelay(this._idleTimeout);
  }

  refresh(): this {
    const delay = this._idleTimeout;
    const timer = timerBehind(this);
    if (timer && delay >= 0 && this._onTimeout) arm(timer, wholeDelay(delay), loopTime());
    return this;
  }

  unref(): this {
    const timer = timerBehind(this);
    if (timer) setRef(timer, false);
    return this;
  }

  ref(): this {
    const timer = timerBehind(this);
    if (timer) setRef(timer, true);
    return this;
  }

  hasRef(): boolean {
    return (this._flags & REF) !== 0;
  }

  close(): this {
    cancel(this);
    return this;
  }

  [Symbol.dispose](): void {
    cancel(this);
  }

  [Symbol.toPrimitive](): number {
    if (this._slot !== NO_SLOT) ids.rememberId(this);
    this._flags |= HAS_ID;
    return ids.idOf(this);
  }
}

/** A delay as the wheel takes it. A library may have written anything to the field that it came from. */
export function wholeDelay(delay: number): number {
  return delay >= 1 && delay <= MAX_DELAY ? delay | 0 : 1;
}

/** Makes a timer and arms it. `delay` has been through coerceDelay(). */
export function startTimer(
  callback: Callback,
  delay: number,
  args: unknown[] | undefined,
  repeat: number | null,
  flags: number,
): Timeout {
  const timer = new Timeout(callback, delay, args, repeat, flags);
  arm(timer, delay | 0, loopTime());
  return timer;
}

export function cancel(handle: Timer): void {
  const timer = timerBehind(handle);
  if (!timer) return;
  const wasArmed = timer._slot !== NO_SLOT;
  release(timer);
  if (wasArmed) timer._idleTimeout = CLEARED;
  timer._onTimeout = timer._timerArgs = undefined;
}

const timeoutPrototype = Timeout.prototype;

/** A proxy or a copy of one counts too. */
function isTimeout(value: unknown): value is Timeout {
  return (
    typeof value === "object" && value !== null && (isGenuine(value) || getPrototypeOf(value) === timeoutPrototype)
  );
}

export function setTimeout(callback: unknown, after: unknown, ...args: unknown[]): Timeout {
  validateFunction(callback, "callback");
  return startTimer(callback, coerceDelay(after), keptArguments(args), null, REF | FOREGROUND);
}

export function setInterval(callback: unknown, repeat: unknown, ...args: unknown[]): Timeout {
  validateFunction(callback, "callback");
  const delay = coerceDelay(repeat);
  return startTimer(callback, delay, keptArguments(args), delay, REF | FOREGROUND);
}

export function clearTimeout(timer: unknown): void {
  const handle = typeof timer === "number" || typeof timer === "string" ? ids.findById(timer) : timer;
  if (isTimeout(handle)) cancel(handle);
}

export function clearInterval(timer: unknown): void {
  clearTimeout(timer);
}
