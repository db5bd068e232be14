// Errors with Node's codes and wording.
import { defineHidden, stringify } from "./primordials.ts";

const inspection = builtin("node/util/inspect");

export type CodedError = Error & { code: string };

function toStringWithCode(this: CodedError): string {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/** Puts the error's code into what String(error) gives. */
export function showCode(error: Error): void {
  defineHidden(error, "toString", toStringWithCode);
}

export function codedError(Type: new (message: string) => Error, code: string, message: string): CodedError {
  const error = new Type(message) as CodedError;
  showCode(error);
  error.code = code;
  return error;
}

/** Errors that Node makes in C++ or by Web IDL have a code, but do not show it when printed. */
export function quietlyCodedError(Type: new (message: string) => Error, code: string, message: string): CodedError {
  const error = new Type(message) as CodedError;
  error.code = code;
  return error;
}

function shorten(text: string, limit: number, kept: number): string {
  if (text.length <= limit) return text;
  let start = "";
  for (let index = 0; index < kept; index++) start += text[index];
  return `${start}...`;
}

function contains(text: string, character: string): boolean {
  for (let index = 0; index < text.length; index++) {
    if (text[index] === character) return true;
  }
  return false;
}

function quote(text: string): string {
  return contains(text, "'") ? stringify(text) : `'${text}'`;
}

/** What follows "Received" in a message about a value's type. */
export function describeType(value: unknown): string {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") {
    const name = value.constructor?.name;
    return name && typeof name === "string" ? `an instance of ${name}` : inspection.inspect(value, { depth: -1 });
  }
  if (typeof value === "string") return `type string (${quote(shorten(value, 28, 25))})`;
  if (typeof value === "bigint") return `type bigint (${value}n)`;
  return `type ${typeof value} (${value === 0 && 1 / value < 0 ? "-0" : String(value)})`;
}

function roleOf(name: string): string {
  return contains(name, ".") ? "property" : "argument";
}

/** @param expected Completes "must be", as in "of type function" or "an instance of AbortSignal". */
export function invalidArgType(name: string, expected: string, actual: unknown): CodedError {
  const message = `The "${name}" ${roleOf(name)} must be ${expected}. Received ${describeType(actual)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

export function invalidArgValue(name: string, actual: unknown, reason = "is invalid"): CodedError {
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${shorten(inspection.inspect(actual), 128, 128)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

/** Node groups the digits of integers beyond 32 bits. */
function showNumber(value: unknown): string {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || !((value as number) > 2 ** 32 || (value as number) < -(2 ** 32))) return inspection.inspect(value);
  const grouped = `${value}`.replace(/(?<=[^-])(?=(?:...)+$)/g, "_");
  return typeof value === "bigint" ? `${grouped}n` : grouped;
}

/** @param range Completes "It must be", as in "an integer" or ">= 0". */
export function outOfRange(name: string, range: string, actual: unknown): CodedError {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${showNumber(actual)}`;
  return codedError(RangeError, "ERR_OUT_OF_RANGE", message);
}

export class AbortError extends Error {
  declare code: string;

  constructor(message = "The operation was aborted", options?: ErrorOptions) {
    super(message, options);
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}
