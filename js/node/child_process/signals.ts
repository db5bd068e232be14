// The signals that end children, by name and by number.
import { numbers } from "native:signals";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";

/** Where a signal has two names, these are not the ones that Node reports. */
const ALIASES = ["SIGIOT", "SIGPOLL"];

export function signalName(signal: number): string | null {
  return Object.keys(numbers).find((name) => numbers[name] === signal && !ALIASES.includes(name)) ?? null;
}

export function toSignal(given: unknown): number {
  if (typeof given === "number" && signalName(given) !== null) return given;
  if (typeof given === "string" && Object.hasOwn(numbers, given.toUpperCase())) return numbers[given.toUpperCase()];
  throw codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(given)}`);
}

export function toKillSignal(given: unknown): number {
  if (given === undefined || given === null) return numbers.SIGTERM;
  if (typeof given === "string" || typeof given === "number") return toSignal(given);
  throw invalidArgType("options.killSignal", "one of type string or number", given);
}

/** The exit code and the signal that scripts are told. A signal with no name gives the code that a shell would. */
export function describeEnding(status: number, signal: number): [code: number | null, signal: string | null] {
  if (signal === 0) return [status, null];
  const name = signalName(signal);
  return name === null ? [128 + signal, null] : [null, name];
}
