// tickloop:timers
import { AT_DEADLINE, loopTime } from "native:loop";
import { outOfRange } from "../core/internal/errors.ts";
import { floor, max } from "../core/internal/primordials.ts";
import { validateNumber } from "../core/internal/validate.ts";
import { MAX_DELAY } from "../core/timers/delay.ts";
import { arm } from "../core/timers/table.ts";
import { cancel, Timeout } from "../core/timers/timeout.ts";
import { abortError, makeAbortable, readOptions, timerFlags, type WaitOptions } from "../node/timers/wait.ts";

function sleepUntil(timer: Timeout, deadline: number, wait: WaitOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    timer._onTimeout = resolve;
    timer._flags = timerFlags(wait);
    arm(timer, AT_DEADLINE, deadline);
    if (wait.signal !== undefined) timer._onTimeout = makeAbortable(wait.signal, timer, cancel, resolve, reject);
  });
}

/**
 * Yields beat numbers, from 1, on the grid of `period` milliseconds that begins at the first read. A late reader gets
 * the first overdue beat at once, and the rest are skipped. A timer is armed only while a read waits.
 */
async function* every(period: unknown, options?: unknown): AsyncGenerator<number> {
  validateNumber(period, "period");
  if (!(period >= 1 && period <= MAX_DELAY)) throw outOfRange("period", `>= 1 && <= ${MAX_DELAY}`, period);
  const wait = readOptions(options);
  // One timer serves every beat, so that diagnostics count them together.
  const timer = new Timeout(() => {}, period, undefined, null, 0);
  const origin = loopTime();
  for (let beat = 1; !wait.signal?.aborted; ) {
    const deadline = origin + beat * period;
    const now = loopTime();
    // An overdue beat takes no time but does take a turn, so that a reader slower than the period starves nothing.
    await sleepUntil(timer, max(deadline, now), deadline > now ? wait : { signal: wait.signal, ref: true });
    const latestDue = floor((loopTime() - origin) / period);
    yield beat;
    beat = max(beat, latestDue) + 1;
  }
  throw abortError(wait.signal);
}

export default { every };
