// The limits on timers. Each check comes before any change, so a refusal disturbs nothing.
import { codedError } from "../internal/errors.ts";
import { settings } from "../internal/settings.ts";

const { maxActiveTimers, maxTimerArguments } = settings;

/** Timeouts, intervals and immediates that are still to run. */
export const census = { active: 0 };

export function checkRoomForTimer(): void {
  if (census.active < maxActiveTimers) return;
  throw codedError(RangeError, "ERR_TIMER_LIMIT", `Too many active timers: the limit is ${maxActiveTimers}`);
}

/** A callback's extra arguments as a timer keeps them. */
export function keptArguments(args: unknown[]): unknown[] | undefined {
  if (args.length === 0) return undefined;
  if (args.length <= maxTimerArguments) return args;
  const message = `Too many arguments for a timer's callback: the limit is ${maxTimerArguments}`;
  throw codedError(RangeError, "ERR_TIMER_ARGUMENT_LIMIT", message);
}
