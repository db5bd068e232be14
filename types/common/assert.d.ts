declare module "node:assert" {
  type Message = string | Error;
  type Expected = RegExp | object | ((thrown: any) => boolean);
  type Comparison = (actual: unknown, expected: unknown, message?: Message) => void;
  type Awaited = Promise<unknown> | (() => Promise<unknown>);

  function assert(value: unknown, message?: Message): asserts value;

  namespace assert {
    class AssertionError extends Error {
      constructor(options: { message?: string; actual?: unknown; expected?: unknown; operator?: string });
      actual: unknown;
      expected: unknown;
      operator: string;
      generatedMessage: boolean;
      code: "ERR_ASSERTION";
    }

    function ok(value: unknown, message?: Message): asserts value;
    function fail(message?: Message): never;
    function ifError(value: unknown): asserts value is null | undefined;
    const equal: Comparison;
    const notEqual: Comparison;
    const strictEqual: Comparison;
    const notStrictEqual: Comparison;
    const deepEqual: Comparison;
    const notDeepEqual: Comparison;
    const deepStrictEqual: Comparison;
    const notDeepStrictEqual: Comparison;
    const partialDeepStrictEqual: Comparison;
    function match(text: string, pattern: RegExp, message?: Message): void;
    function doesNotMatch(text: string, pattern: RegExp, message?: Message): void;
    function throws(block: () => unknown, expected?: Expected, message?: Message): void;
    function doesNotThrow(block: () => unknown, message?: Message): void;
    function rejects(work: Awaited, expected?: Expected, message?: Message): Promise<void>;
    function doesNotReject(work: Awaited, message?: Message): Promise<void>;
    const strict: typeof assert;
  }

  export = assert;
}

declare module "node:assert/strict" {
  import assert = require("node:assert");
  export = assert;
}
