// assert.throws, assert.rejects and their opposites.
import { codedError, describeType, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { type Callback, validateFunction } from "../../core/internal/validate.ts";
import defer * as comparison from "../util/deep-equal.ts";
import defer * as inspection from "../util/inspect.ts";
import defer * as types from "../../core/values/types.ts";
import { AssertionError, ambiguous, generatedFailure, isError } from "./assertion-error.ts";
import defer * as diff from "./diff.ts";

type Fields = Record<string, unknown>;
/** Undefined if nothing was thrown. */
type Outcome = { thrown: unknown } | undefined;

const EXPECTED_TYPES = "of type function or an instance of Error, RegExp, or Object";

function outcomeOfCall(block: unknown): Outcome {
  validateFunction(block, "fn");
  try {
    block();
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

function isPromiseLike(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { then, catch: onRejected } = value as Fields;
  return typeof then === "function" && typeof onRejected === "function";
}

async function outcomeOfPromise(source: unknown): Promise<Outcome> {
  const promise: unknown = typeof source === "function" ? source() : source;
  if (!isPromiseLike(promise)) {
    if (promise === source) throw invalidArgType("promiseFn", "of type function or an instance of Promise", source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeType(promise)}.`;
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  }
  try {
    await promise;
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

function matchesText(value: unknown, pattern: unknown): boolean {
  return typeof value === "string" && types.isRegExp(pattern) && pattern.test(value);
}

/** Names the two sides in the message of a mismatch. */
class Comparison {}

function describeFields(actual: Fields, expected: Fields, keys: string[]): string {
  const pick = (source: Fields, read: (key: string) => unknown) => {
    const fields = keys.filter((key) => key in source).map((key) => [key, read(key)]);
    return Object.assign(new Comparison(), Object.fromEntries(fields));
  };
  const found = pick(actual, (key) => actual[key]);
  const wanted = pick(expected, (key) => (matchesText(actual[key], expected[key]) ? actual[key] : expected[key]));
  return diff.describeFailure(found, wanted, "deepStrictEqual");
}

// Each of the mismatch functions gives undefined if the thrown value is as expected, and otherwise says how it is not.

function fieldMismatch(thrown: unknown, expected: Fields): string | undefined {
  if (typeof thrown !== "object" || thrown === null) return diff.describeFailure(thrown, expected, "deepStrictEqual");
  const keys = isError(expected) ? [...Object.keys(expected), "name", "message"] : Object.keys(expected);
  if (keys.length === 0) throw invalidArgValue("error", expected, "may not be an empty object");
  const actual = thrown as Fields;
  const matches = (key: string) =>
    matchesText(actual[key], expected[key]) ||
    (key in actual && comparison.isDeepEqual(actual[key], expected[key], "strict"));
  return keys.every(matches) ? undefined : describeFields(actual, expected, keys);
}

function classMismatch(thrown: unknown, { name }: Callback): string {
  const start = `The error is expected to be an instance of "${name}". Received`;
  if (!isError(thrown)) return `${start} "${inspection.inspect(thrown, { depth: -1 })}"`;
  const thrownName = thrown.constructor?.name || thrown.name;
  const received = thrownName === name ? "an error with identical name but a different prototype." : `"${thrownName}"`;
  return `${start} ${received}${thrown.message ? `\n\nError message:\n\n${thrown.message}` : ""}`;
}

function isInstance(thrown: unknown, expected: Callback): boolean {
  return expected.prototype !== undefined && thrown instanceof expected;
}

function isErrorClass(expected: Callback): boolean {
  return Object.prototype.isPrototypeOf.call(Error, expected);
}

function functionMismatch(thrown: unknown, expected: Callback): string | undefined {
  if (isInstance(thrown, expected)) return undefined;
  if (isErrorClass(expected)) return classMismatch(thrown, expected);
  const verdict: unknown = Reflect.apply(expected, {}, [thrown]);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : "";
  const caught = isError(thrown) ? `\n\nCaught error:\n\n${thrown}` : "";
  return `The ${name}validation function is expected to return "true". Received ${inspection.inspect(verdict)}${caught}`;
}

export function patternMismatch(text: string, pattern: RegExp): string | undefined {
  if (pattern.test(text)) return undefined;
  return `The input did not match the regular expression ${inspection.inspect(pattern)}. Input:\n\n${inspection.inspect(text)}\n`;
}

function mismatch(thrown: unknown, expected: object): string | undefined {
  if (typeof expected === "function") return functionMismatch(thrown, expected as Callback);
  return types.isRegExp(expected)
    ? patternMismatch(String(thrown), expected)
    : fieldMismatch(thrown, expected as Fields);
}

/** A string in place of the expected error is the message, which people mistake for the text to expect. */
function refuseAmbiguousMessage(outcome: Outcome, message: string): void {
  const thrown = outcome?.thrown;
  if (thrown === message) throw ambiguous("error/message", `The error "${message}" is identical to the message.`);
  if (typeof thrown === "object" && (thrown as Error | null)?.message === message) {
    throw ambiguous("error/message", `The error message "${message}" is identical to the message.`);
  }
}

function nounOf(assertion: Callback): string {
  return assertion === rejects || assertion === doesNotReject ? "rejection" : "exception";
}

function expectError(assertion: Callback, outcome: Outcome, rest: unknown[]): void {
  const isMessageOnly = typeof rest[0] === "string" && rest.length === 1;
  const [expected, message] = isMessageOnly ? [undefined, rest[0]] : rest;
  if (isMessageOnly) refuseAmbiguousMessage(outcome, message as string);
  const isGiven = expected !== undefined && expected !== null;
  if (isGiven && Object(expected) !== expected) throw invalidArgType("error", EXPECTED_TYPES, expected);

  const failure = { actual: outcome?.thrown, expected, operator: assertion.name, stackStartFn: assertion };
  if (outcome === undefined) {
    const name = (expected as Fields | undefined)?.name;
    const details = `${name ? ` (${name})` : ""}${message ? `: ${message}` : "."}`;
    throw new AssertionError({ ...failure, message: `Missing expected ${nounOf(assertion)}${details}` });
  }
  const reason = isGiven ? mismatch(outcome.thrown, expected) : undefined;
  if (reason === undefined) return;
  if (isError(message)) throw message;
  throw message ? new AssertionError({ ...failure, message }) : generatedFailure({ ...failure, message: reason });
}

function isUnwanted(thrown: unknown, expected: unknown): boolean {
  if (!expected) return true;
  if (types.isRegExp(expected)) return expected.test(String(thrown));
  if (typeof expected !== "function")
    throw invalidArgType("expected", "of type function or an instance of RegExp", expected);
  const check = expected as Callback;
  return isInstance(thrown, check) || (!isErrorClass(check) && Reflect.apply(check, {}, [thrown]) === true);
}

/** An error other than the one named goes on its way. */
function expectNoError(assertion: Callback, outcome: Outcome, rest: unknown[]): void {
  if (outcome === undefined) return;
  const { thrown } = outcome;
  const [expected, note] = typeof rest[0] === "string" ? [undefined, rest[0]] : rest;
  if (!isUnwanted(thrown, expected)) throw thrown;
  const heading = `Got unwanted ${nounOf(assertion)}${note ? `: ${note}` : "."}`;
  const message = `${heading}\nActual message: "${(thrown as Error | undefined)?.message}"`;
  throw new AssertionError({ actual: thrown, expected, operator: assertion.name, message, stackStartFn: assertion });
}

export function throws(block: unknown, ...rest: unknown[]): void {
  expectError(throws, outcomeOfCall(block), rest);
}

export function doesNotThrow(block: unknown, ...rest: unknown[]): void {
  expectNoError(doesNotThrow, outcomeOfCall(block), rest);
}

export async function rejects(source: unknown, ...rest: unknown[]): Promise<void> {
  expectError(rejects, await outcomeOfPromise(source), rest);
}

export async function doesNotReject(source: unknown, ...rest: unknown[]): Promise<void> {
  expectNoError(doesNotReject, await outcomeOfPromise(source), rest);
}
