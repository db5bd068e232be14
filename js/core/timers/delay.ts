// Turns what a script passes as a delay into one that can be used.
import { settings } from "../internal/settings.ts";
import defer * as warnings from "../process/warnings.ts";

export const MAX_DELAY = 2 ** 31 - 1;

let warnedOfNaN = false;
let warnedOfNegative = false;

function warn(problem: string, name: string): void {
  warnings.issueWarning(`${problem}\nTimeout duration was set to 1.`, name);
}

function warnOfUnusable(delay: number): void {
  if (delay > MAX_DELAY) {
    warn(`${delay} does not fit into a 32-bit signed integer.`, "TimeoutOverflowWarning");
  } else if (delay < 0) {
    if (!warnedOfNegative) warn(`${delay} is a negative number.`, "TimeoutNegativeWarning");
    warnedOfNegative = true;
  } else if (!(delay >= 0)) {
    if (!warnedOfNaN) warn(`${delay} is not a number.`, "TimeoutNaNWarning");
    warnedOfNaN = true;
  }
}

/** At least 1 and at most MAX_DELAY. The fraction is kept, as in Node's `_idleTimeout`, and dropped on arming. */
export function coerceDelay(requested: unknown): number {
  if (requested === undefined) return 1;
  const delay = +(requested as number);
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (settings.warnsOfBadDelays) warnOfUnusable(delay);
  return 1;
}
