// The app profile's global setTimeout and setInterval, which return numbers as a browser's do.
import { validateFunction } from "../internal/validate.ts";
import { coerceDelay } from "./delay.ts";
import { idOf } from "./ids.ts";
import { keptArguments } from "./limits.ts";
import { FOREGROUND, HAS_ID, REF } from "./table.ts";
import { startTimer } from "./timeout.ts";

const FLAGS = REF | FOREGROUND | HAS_ID;

export function setTimeout(callback: unknown, after: unknown, ...args: unknown[]): number {
  validateFunction(callback, "callback");
  return idOf(startTimer(callback, coerceDelay(after), keptArguments(args), null, FLAGS));
}

export function setInterval(callback: unknown, repeat: unknown, ...args: unknown[]): number {
  validateFunction(callback, "callback");
  const delay = coerceDelay(repeat);
  return idOf(startTimer(callback, delay, keptArguments(args), delay, FLAGS));
}
