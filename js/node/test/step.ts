// One call of the user's code that the runner waits for: a test's body, a suite's body, or a hook.
// Whatever can cut such a wait short does it here.
import { failsOnDropped, timeout as realLimit } from "native:testing";
import type { Context } from "../../core/async/current.ts";
import { cancel, type Timeout } from "../../core/timers/timeout.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import type { SignalLike, Subscription } from "../../web/abort-listener.ts";
import { send } from "./channel.ts";
import defer * as clues from "./clues.ts";
import { addDeadline, type Deadline, postponeDeadline, removeDeadline } from "./deadlines.ts";
import { Failure } from "./failure.ts";
import { setOwnTimeout } from "./own-timers.ts";
import { runAs } from "./owner.ts";
import type { Work } from "./pending.ts";
import type { Test } from "./test.ts";

export type Body = (...args: unknown[]) => unknown;
export type HookName = "before" | "after" | "beforeEach" | "afterEach";

export interface Callable {
  readonly body: Body;
  /** On the script's clock. */
  readonly timeout: number | undefined;
  readonly signal: SignalLike | undefined;
  /** The async context in which it was declared. */
  readonly context: Context;
}

/** So that a step's own timeout, which says more, comes before the real limit that it has raised. */
const HEAD_START_MS = 250;

/** Oldest first. */
export const activeSteps = new Set<Step>();

/** Those that are not merely waiting for the steps of their subtests, oldest first. */
export function innermostSteps(): Step[] {
  const outer = new Set<unknown>();
  for (const { test } of activeSteps) {
    for (let above = test.parent; above !== undefined; above = above.parent) outer.add(above);
  }
  return [...activeSteps].filter(({ test }) => !outer.has(test));
}

export class Step {
  /** The unref'd timer that last woke the loop while only this step's wait kept the script from ending. */
  wokenBy: Work | undefined;
  readonly #outcome = Promise.withResolvers<Failure | undefined>();
  #timer: Timeout | undefined;
  #deadline: Deadline | undefined;
  #subscription: Subscription | undefined;

  constructor(
    readonly test: Test,
    readonly callable: Callable,
    readonly hook?: HookName,
  ) {}

  /** As it reads in a sentence. */
  get title(): string {
    const { test, hook } = this;
    if (hook === undefined) return test.title;
    return `${hook.startsWith("a") ? "an" : "a"} ${hook} hook of ${test.title}`;
  }

  get isActive(): boolean {
    return activeSteps.has(this);
  }

  /** Calls the body at once, with `self` as `this` and as its argument. Then it waits for what `afterwards` gives. */
  run(self: object, afterwards?: () => unknown): Promise<Failure | undefined> {
    activeSteps.add(this);
    this.#setLimits();
    if (this.isActive) {
      runAs(this, this.callable.context, () => this.#call(self, afterwards));
    }
    return this.#outcome.promise;
  }

  /** Ends the wait. The user's code cannot be stopped, and goes on unheeded. */
  stop(failure?: Failure): void {
    if (!activeSteps.delete(this)) return;
    if (this.#timer !== undefined) cancel(this.#timer);
    this.#subscription?.remove();
    removeDeadline(this.#deadline);
    this.#outcome.resolve(failure ?? this.#judgeWaking());
  }

  async #call(self: object, afterwards: (() => unknown) | undefined): Promise<void> {
    const { body } = this.callable;
    try {
      const isSuiteBody = this.test.isSuite && this.hook === undefined;
      await (body.length === 2 && !isSuiteBody ? this.#callWithCallback(self) : Reflect.apply(body, self, [self]));
      if (afterwards !== undefined && this.isActive) await afterwards();
      this.stop();
    } catch (error) {
      if (this.isActive) this.stop(Failure.thrown(this.hook === undefined ? "testCodeFailure" : "hookFailed", error));
    }
  }

  #callWithCallback(self: object): Promise<void> {
    return new Promise((resolve, reject) => {
      let calls = 0;
      const done = (error?: unknown): void => {
        if (++calls === 2) {
          const message = "callback invoked multiple times";
          if (this.isActive) this.stop(new Failure({ type: "multipleCallbackInvocations", message }));
          else throw new Failure({ type: "multipleCallbackInvocations", message }).toError();
        }
        if (error) reject(error);
        else resolve();
      };
      try {
        if (!(Reflect.apply(this.callable.body, self, [self, done]) instanceof Promise)) return;
        const message = "passed a callback but also returned a Promise";
        this.stop(new Failure({ type: "callbackAndPromisePresent", message }));
      } catch (error) {
        // It counts even if the callback was called first.
        this.stop(Failure.thrown(this.hook === undefined ? "testCodeFailure" : "hookFailed", error));
      }
    });
  }

  #setLimits(): void {
    const { timeout, signal } = this.callable;
    const abort = () => this.stop(Failure.thrown("testAborted", signal?.reason));
    if (signal?.aborted) {
      abort();
      return;
    }
    if (signal !== undefined) this.#subscription = aborts.onAbort(signal, abort);
    if (timeout !== undefined && timeout !== Number.POSITIVE_INFINITY) {
      this.#timer = setOwnTimeout(() => this.stop(clues.timedOut(this, `${timeout}ms`)), timeout);
    }
    const isRaised = timeout !== undefined && timeout >= realLimit;
    const limit = isRaised ? timeout + HEAD_START_MS : realLimit;
    const expire = () => this.stop(clues.timedOut(this, `${limit}ms of real time (--test-timeout)`));
    this.#deadline = addDeadline(limit, expire);
    if (isRaised) this.#raiseOuterDeadlines();
  }

  #raiseOuterDeadlines(): void {
    const until = (this.#deadline?.runAt ?? 0) + HEAD_START_MS;
    for (const step of activeSteps) {
      if (step !== this && this.test.isWithin(step.test)) postponeDeadline(step.#deadline, until);
    }
  }

  #judgeWaking(): Failure | undefined {
    if (this.wokenBy === undefined || this.wokenBy.exempt) return undefined;
    const problem = clues.reliedOnDropped(this, this.wokenBy);
    if (failsOnDropped) return new Failure(problem);
    send({ type: "warning", problem });
    return undefined;
  }
}
