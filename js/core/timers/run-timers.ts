// Runs the batch of due timers that the loop has put in the channel.
import { counters, dueSlots, Counter, loopTime } from "native:loop";
import { current } from "../async/current.ts";
import defer * as kept from "../async/kept.ts";
import { hooks } from "../diagnostics/hooks.ts";
import { apply } from "../internal/primordials.ts";
import type { Callback } from "../internal/validate.ts";
import { checkpoint, mustYield } from "../loop/dispatch.ts";
import defer * as uncaught from "../process/uncaught.ts";
import { census } from "./limits.ts";
import { arm, DUE, FINISHING, HAS_CONTEXT, NO_SLOT, release, type Timer, table } from "./table.ts";
import { CLEARED, wholeDelay } from "./timeout.ts";

const { DUE_COUNT, DUE_CURSOR } = Counter;

/** Any callback or microtask may clear, refresh or reuse a later slot of the batch. The flag shows which are untouched. */
function markDue(count: number): void {
  for (let index = 0; index < count; index++) {
    const timer = table[dueSlots[index]];
    if (typeof timer === "object") timer._flags |= DUE;
  }
}

/** An interval's next beat counts from `started`, unless the callback took it off that course. */
function repeat(timer: Timer, started: number): void {
  timer._idleTimeout = timer._repeat as number;
  arm(timer, wholeDelay(timer._idleTimeout), started);
}

function runCallback(timer: Timer): void {
  try {
    if (timer._timerArgs === undefined) (timer._onTimeout as Callback)();
    else apply(timer._onTimeout as Callback, timer, timer._timerArgs);
  } catch (error) {
    uncaught.reportUncaught(error);
  }
}

// Libraries may set `_onTimeout`, `_repeat` and `_idleTimeout` at any time, so each is read as late as Node reads it.
function fire(timer: Timer): void {
  if (!timer._onTimeout) {
    release(timer);
    return;
  }
  hooks.observer?.calling(timer);
  const wasInterval = !!timer._repeat;
  const started = wasInterval ? loopTime() : 0;
  if (!wasInterval) {
    timer._flags |= FINISHING;
    census.active--;
  }

  current.context = (timer._flags & HAS_CONTEXT) === 0 ? undefined : kept.contextOf(timer);
  runCallback(timer);

  if (timer._slot === NO_SLOT) return;
  // Re-arm before the checkpoint: an equal-delay timeout that a promise reaction sets must queue behind this interval.
  // Pinned by tests/cases/timers/interval-before-reaction.cjs.
  if (timer._repeat && timer._idleTimeout !== CLEARED) repeat(timer, wasInterval ? started : loopTime());
  else if ((timer._flags & DUE) !== 0) release(timer);
}

export function runTimers(): void {
  const count = counters[DUE_COUNT];
  if (counters[DUE_CURSOR] === 0) markDue(count);
  while (counters[DUE_CURSOR] < count) {
    const timer = table[dueSlots[counters[DUE_CURSOR]++]];
    if (typeof timer !== "object" || (timer._flags & DUE) === 0) continue;
    fire(timer);
    checkpoint();
    if (mustYield()) return;
  }
}
