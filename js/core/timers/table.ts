// The script's side of the scheduler: which timer has which slot, and the commands that tell the timing wheel.
//
// The table is what keeps an armed timer alive, so C++ roots nothing. Arming and cancelling only append to shared
// memory.
//
// A stack overflow must change nothing. Any call can throw one, and so can a store to a handle, whose prototype has
// accessors. So each function here makes its calls first, then the one store that matters, then the other changes.
// Pinned by tests/cases/abuse/edge-of-the-stack.cjs.
import { commandDelays, commandSlots, commandTimes, counters, flush, CANCEL, Counter } from "native:loop";
import { current } from "../async/current.ts";
import defer * as kept from "../async/kept.ts";
import { hooks } from "../diagnostics/hooks.ts";
import { newList } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import type { Callback } from "../internal/validate.ts";
import defer * as ids from "./ids.ts";
import { census, checkRoomForTimer } from "./limits.ts";

const { COMMAND_COUNT, HOLDING_TIMERS } = Counter;
const COMMAND_CAPACITY = commandSlots.length;

/** Six fields make a 64-byte object. The first four have Node's names, because libraries read and write them. */
export interface Timer {
  _idleTimeout: number;
  _onTimeout: Callback | undefined;
  _timerArgs: unknown[] | undefined;
  _repeat: number | null;
  /** Its place in the table from arming until it is cleared, or until its last callback has returned. */
  _slot: number;
  _flags: number;
}

export const NO_SLOT = -1;

/** What hasRef() reports. */
export const REF = 1;
/** The script is waiting for this timer, as it is not for a timeout signal's. */
export const FOREGROUND = 2;
// DUE and FINISHING mean nothing while a timer has no slot.
/** It is in the batch that is being run. Arming it again takes it out, and a new timer in the slot was never in. */
export const DUE = 4;
/** Its callback is running, and it is not armed again. It no longer counts against the limit. */
export const FINISHING = 8;
export const HAS_ID = 16;
/** It was armed in an async context, which js/core/async/kept.ts has. */
export const HAS_CONTEXT = 64;

/** The flag that makes a timer or an immediate hold the loop. */
export const HOLDS = settings.unrefReleasesLoop ? REF : FOREGROUND;

/** A free slot holds the number of the next free one. */
export const table = newList<Timer | number>();
let firstFree = NO_SLOT;

/**
 * Arms the timer, or moves its deadline, for `delay` whole milliseconds after `time`.
 * A delay of AT_DEADLINE means `time` itself.
 */
export function arm(timer: Timer, delay: number, time: number): void {
  let flags = timer._flags;
  let slot = timer._slot;
  const needsRoom = slot === NO_SLOT || (flags & FINISHING) !== 0;
  if (needsRoom) checkRoomForTimer();
  if (counters[COMMAND_COUNT] === COMMAND_CAPACITY) flush();
  if (slot === NO_SLOT && (current.context || (flags & HAS_CONTEXT) !== 0)) {
    kept.keepContext(timer);
    flags |= HAS_CONTEXT;
  }
  hooks.observer?.arming(timer, delay, time);

  timer._flags = flags & ~(DUE | FINISHING);
  if (slot === NO_SLOT) {
    if ((flags & HAS_ID) !== 0) ids.rememberId(timer);
    slot = firstFree === NO_SLOT ? table.length : firstFree;
    timer._slot = slot;
    if (slot === firstFree) firstFree = table[slot] as number;
    table[slot] = timer;
    if ((flags & HOLDS) !== 0) counters[HOLDING_TIMERS]++;
  }
  if (needsRoom) census.active++;

  // Arming undoes whatever came before, so it can take the place of the command that has just freed this slot.
  let index = counters[COMMAND_COUNT];
  if (index > 0 && commandSlots[index - 1] === slot) index--;
  counters[COMMAND_COUNT] = index + 1;
  commandSlots[index] = slot;
  commandDelays[index] = delay;
  commandTimes[index] = time;
}

/** Frees the timer's slot, if it has one. */
export function release(timer: Timer): void {
  const slot = timer._slot;
  if (slot === NO_SLOT) return;
  const flags = timer._flags;
  if (counters[COMMAND_COUNT] === COMMAND_CAPACITY) flush();
  hooks.observer?.releasing(timer);
  if ((flags & HAS_ID) !== 0) ids.forgetId(timer);

  timer._slot = NO_SLOT;
  table[slot] = firstFree;
  firstFree = slot;
  if ((flags & HOLDS) !== 0) counters[HOLDING_TIMERS]--;
  if ((flags & FINISHING) !== 0) return;

  census.active--;
  const index = counters[COMMAND_COUNT]++;
  commandSlots[index] = slot;
  commandDelays[index] = CANCEL;
}

export function setRef(timer: Timer, wanted: boolean): void {
  const flags = timer._flags;
  if (((flags & REF) !== 0) === wanted) return;
  hooks.observer?.changingRef(timer, wanted);
  timer._flags = flags ^ REF;
  if (HOLDS === REF && timer._slot !== NO_SLOT) counters[HOLDING_TIMERS] += wanted ? 1 : -1;
}

/** The timer behind a proxy, a copy or a derived object. Its flags are the ones that were counted. */
export function originalOf(handle: Timer): Timer | undefined {
  const slot = handle._slot;
  if (slot === NO_SLOT) return handle;
  const entry = table[slot];
  return typeof entry === "object" && entry._onTimeout === handle._onTimeout ? entry : undefined;
}

/** Calls `visit` for each timer that has a slot. */
export function forEachTimer(visit: (timer: Timer) => void): void {
  for (let slot = 0; slot < table.length; slot++) {
    const entry = table[slot];
    if (typeof entry === "object") visit(entry);
  }
}
