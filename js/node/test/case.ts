// A test with a body, as test() and t.test() make.
import defer * as assertions from "../assert/exceptions.ts";
import { TestContext } from "./context.ts";
import { Failure } from "./failure.ts";
import defer * as mocking from "./mock/tracker.ts";
import type { MockTracker } from "./mock/tracker.ts";
import type { Expectation } from "./options.ts";
import type { Plan } from "./plan.ts";
import { type Callable, type HookName, Step } from "./step.ts";
import { Test } from "./test.ts";

/** Outermost first. */
function ancestorsOf({ parent }: Test): Test[] {
  return parent === undefined ? [] : [...ancestorsOf(parent), parent];
}

function judgeExpectation({ match }: Expectation, failure: Failure | undefined): Failure | undefined {
  if (failure === undefined) {
    return new Failure({ type: "expectedFailure", message: "test was expected to fail but passed" });
  }
  if (failure.isCancellation) return failure;
  try {
    const rethrow = (): never => {
      throw failure.cause;
    };
    if (match !== undefined) assertions.throws(rethrow, match);
    return undefined;
  } catch (mismatch) {
    return Failure.thrown("testCodeFailure", mismatch);
  }
}

export class Case extends Test {
  readonly isSuite = false;
  readonly context: TestContext = new TestContext(this);
  plan: Plan | undefined;
  #mock: MockTracker | undefined;
  #body: Step | undefined;

  get mock(): MockTracker {
    this.#mock ??= new mocking.MockTracker();
    return this.#mock;
  }

  override addHook(name: HookName, hook: Callable): void {
    if (name === "before") this.runBeforeHookNow(hook);
    else super.addHook(name, hook);
  }

  override abandon(failure: Failure): void {
    this.#body?.stop(failure);
    super.abandon(failure);
  }

  protected async execute(): Promise<void> {
    const ancestors = ancestorsOf(this);
    // With no hook to wait for, the body begins before t.test() returns.
    const before = ancestors.flatMap((test) => test.hooks.beforeEach);
    if (before.length > 0 && this.failure === undefined) await this.runHooks("beforeEach", before);
    if (this.failure === undefined) {
      const failure = await this.#runBody();
      this.fail(this.expectation === undefined ? failure : judgeExpectation(this.expectation, failure));
    }
    this.plan?.stopWaiting();
    if (this.failure !== undefined) this.cancelChildren();
    if (this.hasUnfinishedChildren) await this.childrenFinished();
    this.hasPassed = this.failure === undefined;

    const after = ancestors.reverse().flatMap((test) => test.hooks.afterEach);
    if (after.length > 0) await this.runHooks("afterEach", after);
    if (this.hooks.after.length > 0) await this.runHooks("after", this.hooks.after);
    if (this.hasUnfinishedChildren) await this.childrenFinished();
    this.fail(this.earlyFailure);
    try {
      this.#mock?.reset();
    } catch (error) {
      this.fail(Failure.thrown("testCodeFailure", error));
    }
  }

  #runBody(): Promise<Failure | undefined> {
    const { plan } = this.declaration;
    try {
      if (plan !== undefined) this.context.plan(plan);
    } catch (error) {
      return Promise.resolve(Failure.thrown("testCodeFailure", error));
    }
    this.open();
    this.#body = new Step(this, { ...this.declaration, timeout: this.timeout });
    return this.#body.run(this.context, () => {
      if (!this.hasUnfinishedChildren) return this.plan?.check();
      return this.childrenFinished().then(() => this.plan?.check());
    });
  }
}
