declare module "node:test" {
  import assert from "node:assert";

  type AnyFunction = (...args: any[]) => any;
  type Done = (error?: unknown) => void;
  type Functions<Owner> = {
    [Key in keyof Owner]-?: NonNullable<Owner[Key]> extends AnyFunction ? Key : never;
  }[keyof Owner];

  interface Declare<Body> {
    (name?: string, body?: Body): Promise<void>;
    (name?: string, options?: test.TestOptions, body?: Body): Promise<void>;
    (options?: test.TestOptions, body?: Body): Promise<void>;
    (body?: Body): Promise<void>;
  }

  interface Declarer<Body> extends Declare<Body> {
    skip: Declare<Body>;
    todo: Declare<Body>;
    only: Declare<Body>;
    expectFailure: Declare<Body>;
  }

  type Hook<Context> = (body?: (context: Context, done: Done) => unknown, options?: test.HookOptions) => void;
  type Assertions = Omit<typeof assert, "AssertionError" | "strict" | "ok" | "ifError">;

  function test(name?: string, body?: test.TestFn): Promise<void>;
  function test(name?: string, options?: test.TestOptions, body?: test.TestFn): Promise<void>;
  function test(options?: test.TestOptions, body?: test.TestFn): Promise<void>;
  function test(body?: test.TestFn): Promise<void>;

  namespace test {
    /** A body that takes `done` ends when it calls that. */
    type TestFn = (t: TestContext, done: Done) => unknown;
    type SuiteFn = (suite: SuiteContext) => unknown;

    interface HookOptions {
      /** Milliseconds on the script's clock. */
      timeout?: number;
      signal?: AbortSignal;
    }

    interface TestOptions extends HookOptions {
      /** How many of its subtests run at once. */
      concurrency?: number | boolean;
      only?: boolean;
      skip?: boolean | string;
      todo?: boolean | string;
      /** True, a reason, or what the failure must match, as for assert.throws(). */
      expectFailure?: boolean | string | object;
      plan?: number;
      tags?: readonly string[];
    }

    interface SuiteContext {
      readonly name: string;
      readonly fullName: string;
      readonly filePath: string | undefined;
      /** Aborted when it is cancelled, or is over. */
      readonly signal: AbortSignal;
      readonly passed: boolean;
      readonly attempt: number;
      diagnostic(message: string): void;
      log(message: string): void;
    }

    interface TestContext extends SuiteContext {
      readonly error: Error | null;
      readonly tags: readonly string[];
      readonly workerId: number | undefined;
      /** Each call counts towards the plan. */
      readonly assert: Assertions & {
        ok(value: unknown, message?: string | Error): void;
        ifError(value: unknown): void;
        [registered: string]: AnyFunction;
      };
      /** Its mocks are undone when the test is over. */
      readonly mock: MockTracker;
      test: Declare<TestFn>;
      before: Hook<TestContext>;
      after: Hook<TestContext>;
      beforeEach: Hook<TestContext>;
      afterEach: Hook<TestContext>;
      plan(count: number, options?: { wait?: boolean | number }): void;
      runOnly(value: boolean): void;
      skip(reason?: string): void;
      todo(reason?: string): void;
      /** Calls `condition` until it neither throws nor rejects. */
      waitFor<Result>(
        condition: () => Result,
        options?: { interval?: number; timeout?: number },
      ): Promise<Awaited<Result>>;
    }

    interface MockFunctionCall<Original extends AnyFunction> {
      arguments: Parameters<Original>;
      result: ReturnType<Original> | undefined;
      error: unknown;
      stack: Error;
      target: unknown;
      this: unknown;
    }

    interface MockFunctionContext<Original extends AnyFunction> {
      readonly calls: MockFunctionCall<Original>[];
      callCount(): number;
      mockImplementation(implementation: Original): void;
      mockImplementationOnce(implementation: Original, onCall?: number): void;
      resetCalls(): void;
      restore(): void;
    }

    interface MockPropertyContext<Value> {
      readonly accesses: { type: "get" | "set"; value: Value; stack: Error }[];
      accessCount(): number;
      mockImplementation(value: Value): void;
      mockImplementationOnce(value: Value, onAccess?: number): void;
      resetAccesses(): void;
      restore(): void;
    }

    type Mock<Original extends AnyFunction> = Original & { mock: MockFunctionContext<Original> };

    interface MockOptions {
      /** After this many calls the original comes back. */
      times?: number;
    }

    interface MockTracker {
      readonly timers: MockTimers;
      fn<Original extends AnyFunction = (...args: any[]) => undefined>(
        original?: Original,
        options?: MockOptions,
      ): Mock<Original>;
      fn<Original extends AnyFunction>(
        original: Original | undefined,
        implementation: AnyFunction,
        options?: MockOptions,
      ): Mock<Original>;
      method<Owner extends object, Key extends Functions<Owner>>(
        owner: Owner,
        key: Key,
        implementation?: AnyFunction | MockOptions,
        options?: MockOptions,
      ): Mock<Extract<Owner[Key], AnyFunction>>;
      getter<Owner extends object, Key extends keyof Owner>(
        owner: Owner,
        key: Key,
        implementation?: (() => Owner[Key]) | MockOptions,
        options?: MockOptions,
      ): Mock<() => Owner[Key]>;
      setter<Owner extends object, Key extends keyof Owner>(
        owner: Owner,
        key: Key,
        implementation?: ((value: Owner[Key]) => void) | MockOptions,
        options?: MockOptions,
      ): Mock<(value: Owner[Key]) => void>;
      property<Owner extends object, Key extends keyof Owner>(
        owner: Owner,
        key: Key,
        value?: Owner[Key],
      ): Owner & { mock: MockPropertyContext<Owner[Key]> };
      restoreAll(): void;
      /** Restores every mock and the timers, and forgets them. */
      reset(): void;
    }

    interface MockTimers extends Disposable {
      enable(options?: {
        apis?: readonly (
          | "setTimeout"
          | "setInterval"
          | "setImmediate"
          | "Date"
          | "scheduler.wait"
          | "AbortSignal.timeout"
        )[];
        now?: number | Date;
      }): void;
      tick(milliseconds?: number): void;
      setTime(milliseconds: number): void;
      runAll(): void;
      reset(): void;
    }

    const test: Declarer<TestFn>;
    const it: Declarer<TestFn>;
    const suite: Declarer<SuiteFn>;
    const describe: Declarer<SuiteFn>;
    const skip: Declare<TestFn>;
    const todo: Declare<TestFn>;
    const only: Declare<TestFn>;
    const expectFailure: Declare<TestFn>;
    const before: Hook<SuiteContext>;
    const after: Hook<SuiteContext>;
    const beforeEach: Hook<TestContext>;
    const afterEach: Hook<TestContext>;
    const mock: MockTracker;
    const assert: { register(name: string, assertion: (this: TestContext, ...args: any[]) => unknown): void };
    function getTestContext(): TestContext | SuiteContext | undefined;
  }

  export = test;
}
