// Argument checks that throw Node's errors.
import { invalidArgType, outOfRange } from "./errors.ts";
import { isArray, isInteger } from "./primordials.ts";

export type Callback = (...args: never[]) => unknown;

const { MAX_SAFE_INTEGER } = Number;

export function validateFunction(value: unknown, name: string): asserts value is Callback {
  if (typeof value !== "function") throw invalidArgType(name, "of type function", value);
}

export function validateString(value: unknown, name: string): asserts value is string {
  if (typeof value !== "string") throw invalidArgType(name, "of type string", value);
}

export function validateBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== "boolean") throw invalidArgType(name, "of type boolean", value);
}

export function validateNumber(value: unknown, name: string): asserts value is number {
  if (typeof value !== "number") throw invalidArgType(name, "of type number", value);
}

export function validateInteger(
  value: unknown,
  name: string,
  lowest = -MAX_SAFE_INTEGER,
  highest = MAX_SAFE_INTEGER,
): asserts value is number {
  validateNumber(value, name);
  if (!isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < lowest || value > highest) throw outOfRange(name, `>= ${lowest} && <= ${highest}`, value);
}

export function validateObject(value: unknown, name: string): asserts value is object {
  if (value === null || typeof value !== "object" || isArray(value))
    throw invalidArgType(name, "of type object", value);
}

/** As in Node, a signal is optional, and any object with an `aborted` property counts as one. */
export function validateAbortSignal(value: unknown, name: string): void {
  if (value === undefined || (value !== null && typeof value === "object" && "aborted" in value)) return;
  throw invalidArgType(name, "an instance of AbortSignal", value);
}
