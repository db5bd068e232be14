// An assertion that holds loads nothing more than it needs: the inspector comes only with a failure.
import { AssertionError, failureWith, generatedFailure, isError } from "./assert/assertion-error.ts";
import { doesNotReject, doesNotThrow, patternMismatch, rejects, throws } from "./assert/exceptions.ts";
import defer * as source from "./assert/quote-call.ts";
import { codedError, invalidArgType } from "../core/internal/errors.ts";
import type { Callback } from "../core/internal/validate.ts";
import defer * as comparison from "./util/deep-equal.ts";
import type { Mode } from "./util/deep-equal.ts";
import defer * as inspection from "./util/inspect.ts";
import defer * as types from "../core/values/types.ts";

type Test = (actual: unknown, expected: unknown) => boolean;

const { is } = Object;

function truthiness(name: string) {
  const { [name]: assertion } = {
    [name](...args: unknown[]): void {
      if (args[0]) return;
      const failure = { actual: args[0], expected: true, operator: "==", stackStartFn: assertion };
      if (args.length === 0)
        throw generatedFailure({ ...failure, message: "No value argument passed to `assert.ok()`" });
      if (args[1] !== undefined && args[1] !== null) throw failureWith(failure, args.slice(1));
      const call = source.quoteCurrentCall();
      const message = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
      throw generatedFailure({ ...failure, message });
    },
  };
  return assertion;
}

function comparing(name: string, test: Test, operator = name): Callback {
  const { [name]: assertion } = {
    [name](...args: unknown[]): void {
      if (args.length < 2) {
        throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "actual" and "expected" arguments must be specified');
      }
      if (test(args[0], args[1])) return;
      throw failureWith({ actual: args[0], expected: args[1], operator, stackStartFn: assertion }, args.slice(2));
    },
  };
  return assertion;
}

// biome-ignore lint/suspicious/noDoubleEquals: this is what assert.equal means
const loosely: Test = (actual, expected) => actual == expected || is(actual, expected);

function deeply(mode: Mode): Test {
  return (actual, expected) => is(actual, expected) || comparison.isDeepEqual(actual, expected, mode);
}

function not(test: Test): Test {
  return (actual, expected) => !test(actual, expected);
}

function checkPattern(assertion: Callback, text: unknown, pattern: unknown, message: unknown[]): void {
  if (!types.isRegExp(pattern)) throw invalidArgType("regexp", "an instance of RegExp", pattern);
  let reason: string | undefined;
  if (typeof text !== "string") {
    reason = `The "string" argument must be of type string. Received type ${typeof text} (${inspection.inspect(text)})`;
  } else if (assertion === match) {
    reason = patternMismatch(text, pattern);
  } else if (pattern.test(text)) {
    reason = `The input was expected to not match the regular expression ${pattern}. Input:\n\n${inspection.inspect(text)}\n`;
  }
  if (reason === undefined) return;
  const failure = { actual: text, expected: pattern, operator: assertion.name, stackStartFn: assertion };
  throw message[0] ? failureWith(failure, message) : generatedFailure({ ...failure, message: reason });
}

function match(text: unknown, pattern: unknown, ...message: unknown[]): void {
  checkPattern(match, text, pattern, message);
}

function doesNotMatch(text: unknown, pattern: unknown, ...message: unknown[]): void {
  checkPattern(doesNotMatch, text, pattern, message);
}

function fail(message?: unknown): never {
  if (isError(message)) throw message;
  const failure = { operator: "fail", stackStartFn: fail };
  throw message === undefined
    ? generatedFailure({ ...failure, message: "Failed" })
    : new AssertionError({ ...failure, message });
}

function ifError(value: unknown): void {
  if (value === undefined || value === null) return;
  const { message, constructor: type } = value as Error;
  const hasMessage = typeof value === "object" && typeof message === "string";
  const cause = hasMessage ? message || type?.name : inspection.inspect(value);
  const failure = { actual: value, expected: null, operator: "ifError", stackStartFn: ifError };
  throw new AssertionError({ ...failure, message: `ifError got unwanted exception: ${cause}` });
}

const members = {
  AssertionError,
  ok: truthiness("ok"),
  fail,
  equal: comparing("equal", loosely, "=="),
  notEqual: comparing("notEqual", not(loosely), "!="),
  deepEqual: comparing("deepEqual", deeply("loose")),
  notDeepEqual: comparing("notDeepEqual", not(deeply("loose"))),
  deepStrictEqual: comparing("deepStrictEqual", deeply("strict")),
  notDeepStrictEqual: comparing("notDeepStrictEqual", not(deeply("strict"))),
  strictEqual: comparing("strictEqual", is),
  notStrictEqual: comparing("notStrictEqual", not(is)),
  partialDeepStrictEqual: comparing("partialDeepStrictEqual", deeply("partial")),
  match,
  doesNotMatch,
  throws,
  rejects,
  doesNotThrow,
  doesNotReject,
  ifError,
};

const strict = Object.assign(truthiness("strict"), members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});
Object.assign(strict, { strict });

export default Object.assign(truthiness("assert"), members, { strict });
