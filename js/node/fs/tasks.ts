// A file operation is written once, as a function that checks its arguments and gives a task: one step, or a generator
// of steps. The sync, callback and promise forms differ only in how they take those steps.
import * as native from "native:files";
import { AsyncCall } from "../../core/async/call.ts";
import { NO_SITE } from "../../core/async/site.ts";
import { validateFunction } from "../../core/internal/validate.ts";
import { whenComplete } from "../../core/io/request.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as streamErrors from "../stream/errors.ts";
import { errorFor, isFailure } from "./errors.ts";

/** `failed` is separate because a script's own function may throw anything. */
export type Settle<Result> = (failed: boolean, outcome: Result | unknown) => void;

export abstract class Step<Result> {
  abstract now(): Result;
  /** Settles from a later callback or tick, and never at once. */
  abstract later(forPromise: boolean, settle: Settle<Result>): void;

  /** For `yield*`, which gives the step's result or throws its error. */
  *[Symbol.iterator](): Steps<Result> {
    return (yield this) as Result;
  }
}

export type Steps<Result> = Generator<Step<unknown>, Result, unknown>;
export type Task<Result> = Step<Result> | Steps<Result>;
export type Operation<Args extends unknown[], Result> = (...args: Args) => Task<Result>;

type Natives = typeof native;
type Name = { [Key in keyof Natives]: `${Key}Later` extends keyof Natives ? Key : never }[keyof Natives];
type Raw<Key extends Name> = Exclude<ReturnType<Natives[Key]>, native.Failure>;
type Untyped = (...args: unknown[]) => unknown;

const callsNow = native as unknown as Record<string, Untyped>;
const callsLater: Record<string, Untyped> = Object.create(null);

export class NativeStep<Result> extends Step<Result> {
  readonly #name: string;
  readonly #args: unknown[];
  readonly #finish: ((raw: never) => Result) | undefined;
  #signal: SignalLike | undefined;
  #amend: ((failure: native.Failure, isSync: boolean) => void) | undefined;

  constructor(name: string, args: unknown[], finish: ((raw: never) => Result) | undefined) {
    super();
    this.#name = name;
    this.#args = args;
    this.#finish = finish;
  }

  /** An abort before it begins or ends is then its outcome. The sync form takes no notice. */
  abortedBy(signal: SignalLike | undefined): this {
    this.#signal = signal;
    return this;
  }

  /** For where Node's forms of one operation word a failure differently. */
  amending(amend: (failure: native.Failure, isSync: boolean) => void): this {
    this.#amend = amend;
    return this;
  }

  #resultOf(raw: unknown, isSync: boolean): Result {
    if (isFailure(raw)) {
      if (raw.denied === undefined) this.#amend?.(raw, isSync);
      throw errorFor(raw);
    }
    if (!isSync && this.#signal?.aborted) throw streamErrors.abortedBy(this.#signal);
    return this.#finish === undefined ? (raw as Result) : this.#finish(raw as never);
  }

  now(): Result {
    return this.#resultOf(Reflect.apply(callsNow[this.#name], undefined, this.#args), true);
  }

  later(forPromise: boolean, settle: Settle<Result>): void {
    if (this.#signal?.aborted) {
      nextTick(settle, true, streamErrors.abortedBy(this.#signal));
      return;
    }
    callsLater[this.#name] ??= callsNow[`${this.#name}Later`];
    const request = callsLater[this.#name](forPromise, ...this.#args) as Pending<unknown>;
    whenComplete(request, (error, raw) => {
      let result: Result;
      try {
        if (error !== null) throw error;
        result = this.#resultOf(raw, false);
      } catch (thrown) {
        settle(true, thrown);
        return;
      }
      settle(false, result);
    });
  }
}

/** One call of src/bindings/files.cpp, which is one request unless it is made at once. */
export function call<Key extends Name, Result = Raw<Key>>(
  name: Key,
  args: Parameters<Natives[Key]>,
  finish?: (raw: Raw<Key>) => Result,
): NativeStep<Result> {
  return new NativeStep(name, args, finish);
}

class ScriptStep<Result> extends Step<Result> {
  readonly now: () => Result;
  readonly later: (forPromise: boolean, settle: Settle<Result>) => void;

  constructor(now: Step<Result>["now"], later: Step<Result>["later"]) {
    super();
    this.now = now;
    this.later = later;
  }
}

/** A step whose two forms have nothing in common. */
export function step<Result>(now: Step<Result>["now"], later: Step<Result>["later"]): Step<Result> {
  return new ScriptStep(now, later);
}

/** For when there turns out to be nothing to do. */
export function ready<Result>(result: Result): Step<Result> {
  return step(
    () => result,
    (_forPromise, settle) => nextTick(settle, false, result),
  );
}

/** For when it is bound to fail, and the async forms must not throw at once. */
export function failed(error: Error): Step<never> {
  return step(
    () => {
      throw error;
    },
    (_forPromise, settle) => nextTick(settle, true, error),
  );
}

/** What a script's function returned. The async forms wait for it, if it is a promise. */
export function awaited<Result>(value: Result | Promise<Result>): Step<Result> {
  return step(
    () => value as Result,
    (_forPromise, settle) => {
      Promise.resolve(value).then(
        (result) => nextTick(settle, false, result),
        (error) => nextTick(settle, true, error),
      );
    },
  );
}

export function runNow<Result>(task: Task<Result>): Result {
  if (task instanceof Step) return task.now();
  let next = task.next();
  while (!next.done) {
    let result: unknown;
    try {
      result = next.value.now();
    } catch (error) {
      next = task.throw(error);
      continue;
    }
    next = task.next(result);
  }
  return next.value;
}

export function runLater<Result>(task: Task<Result>, forPromise: boolean, settle: Settle<Result>): void {
  if (task instanceof Step) {
    task.later(forPromise, settle);
    return;
  }
  let hasWaited = false;
  const end: Settle<Result> = (failed, outcome) =>
    hasWaited ? settle(failed, outcome) : nextTick(settle, failed, outcome);
  const resume: Settle<unknown> = (failed, outcome) => {
    let next: IteratorResult<Step<unknown>, Result>;
    try {
      next = failed ? task.throw(outcome) : task.next(outcome);
      if (!next.done) next.value.later(forPromise, resume);
    } catch (error) {
      end(true, error);
      return;
    }
    if (next.done) end(false, next.value);
    hasWaited = true;
  };
  resume(false, undefined);
}

/** It notes who awaits it as an async function would, without the cost of a second promise and a resumption. */
export function runAsPromise<Result>(makeTask: () => Task<Result>): Promise<Result> {
  const asyncCall = new AsyncCall(undefined);
  try {
    return new Promise((resolve, reject) => {
      runLater(makeTask(), true, (failed, outcome) => {
        if (failed) reject(withAwaitingCallers(outcome, asyncCall));
        else resolve(outcome as Result);
      });
    });
  } finally {
    asyncCall.wait(undefined, NO_SITE);
  }
}

/** A failure is made with no script on the stack. */
function withAwaitingCallers(error: unknown, asyncCall: AsyncCall): unknown {
  asyncCall.resume();
  if (isFailure(error)) Error.captureStackTrace(error);
  asyncCall.leave();
  return error;
}

export function syncForm<Args extends unknown[], Result>(
  operation: Operation<Args, Result>,
): (...args: Args) => Result {
  return (...args) => runNow(Reflect.apply(operation, undefined, args));
}

export function promiseForm<Args extends unknown[], Result>(
  operation: Operation<Args, Result>,
): (...args: Args) => Promise<Result> {
  return (...args) => runAsPromise(() => Reflect.apply(operation, undefined, args));
}

// biome-ignore lint/suspicious/noExplicitAny: each operation has its own results
export type FileCallback = (error: Error | null, ...results: any[]) => void;

/** Takes the callback off the end of `args`. It comes after `required` others, and any that are optional. */
export function takeCallback(args: unknown[], required: number): FileCallback {
  let index = args.length - 1;
  while (index > required && typeof args[index] !== "function") index--;
  if (typeof args[index] !== "function") index = Math.max(args.length - 1, required);
  const callback = args[index];
  validateFunction(callback, "cb");
  args.length = index;
  return callback as FileCallback;
}

export function callbackForm<Result>(
  operation: Operation<never[], Result>,
  required: number,
): (...args: unknown[]) => void {
  return (...args) => {
    const callback = takeCallback(args, required);
    runLater(Reflect.apply(operation, undefined, args) as Task<Result>, false, (failed, outcome) => {
      if (failed) callback(outcome as Error);
      else if (outcome === undefined) callback(null);
      else callback(null, outcome);
    });
  };
}

/** Gives each function its name in the module, and the `length` of Node's, which some libraries go by. */
export function named<Form extends object>(form: Form, name: string, length: number): Form {
  Object.defineProperty(form, "length", { value: length });
  return Object.defineProperty(form, "name", { value: name });
}
