import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { type Callback, validateObject } from "../../core/internal/validate.ts";
import defer * as inspection from "../util/inspect.ts";
import type { InspectOptions } from "../util/inspect.ts";
import defer * as types from "../../core/values/types.ts";
import defer * as diff from "./diff.ts";

export interface Failure {
  actual?: unknown;
  expected?: unknown;
  operator?: string;
  message?: unknown;
  /** The stack starts at the caller of this function. */
  stackStartFn?: Callback;
}

const INSPECTED_LINES = 10;
const INSPECTED_CHARACTERS = 512;

function abridge(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const lines = value.split("\n", INSPECTED_LINES + 1);
  if (lines.length > INSPECTED_LINES) return `${lines.slice(0, INSPECTED_LINES).join("\n")}\n...`;
  return value.length > INSPECTED_CHARACTERS ? `${value.slice(0, INSPECTED_CHARACTERS)}...` : value;
}

export class AssertionError extends Error {
  declare generatedMessage: boolean;
  declare code: string;
  declare actual: unknown;
  declare expected: unknown;
  declare operator: string | undefined;
  declare diff: string;

  constructor(options: Failure) {
    validateObject(options, "options");
    const { actual, expected, operator, message, stackStartFn } = options;
    const ownMessage = message === undefined || message === null ? undefined : String(message);
    super(diff.describeFailure(actual, expected, `${operator}`, ownMessage));
    Object.assign(this, {
      generatedMessage: !message,
      code: "ERR_ASSERTION",
      actual,
      expected,
      operator,
      diff: "simple",
    });
    // The stack's first line carries the code, as it does in Node. It is written when it is first read.
    defineHidden(this, "name", "AssertionError [ERR_ASSERTION]");
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    void this.stack;
    defineHidden(this, "name", "AssertionError");
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message already shows both values, so they are kept short. */
  [Symbol.for("nodejs.util.inspect.custom")](_depth: number, options: InspectOptions): string {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridge(actual), expected: abridge(expected) });
    const text = inspection.inspect(this, { ...options, customInspect: false, depth: 0 });
    Object.assign(this, { actual, expected });
    return text;
  }
}

export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

/** An error whose message tickloop wrote. */
export function generatedFailure(failure: Failure): AssertionError {
  return Object.assign(new AssertionError(failure), { generatedMessage: true });
}

export function ambiguous(name: string, reason: string): Error {
  return codedError(TypeError, "ERR_AMBIGUOUS_ARGUMENT", `The "${name}" argument is ambiguous. ${reason}`);
}

/**
 * What to throw for a failure. An assertion's last arguments may be an error to throw instead, a format string with its
 * values, or a function of the actual and expected values that gives the message.
 */
export function failureWith(failure: Failure, messageArguments: unknown[]): Error {
  const [message] = messageArguments;
  if (message === undefined) return new AssertionError(failure);
  if (typeof message === "string")
    return new AssertionError({ ...failure, message: inspection.format(...messageArguments) });
  if (isError(message)) {
    if (messageArguments.length === 1) return message;
    const reason = `The error message was passed as error object "${message}" has trailing arguments that would be ignored.`;
    return ambiguous("message", reason);
  }
  if (typeof message !== "function") return invalidArgType("message", "one of type string or function", message);
  const made: unknown = message(failure.actual, failure.expected);
  return new AssertionError(typeof made === "string" ? { ...failure, message: made } : failure);
}
