// A suite, whose body runs at once and only declares what is in it.
import { cancel } from "../../core/timers/timeout.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import defer * as clues from "./clues.ts";
import { SuiteContext } from "./context.ts";
import { Failure } from "./failure.ts";
import { mayFilter } from "./filter.ts";
import { setOwnTimeout } from "./own-timers.ts";
import { Step } from "./step.ts";
import { Test } from "./test.ts";

export class Suite extends Test {
  readonly isSuite = true;
  readonly context: SuiteContext = new SuiteContext(this);
  #built: Promise<Failure | undefined> | undefined;

  build(): void {
    if (this.skip !== undefined) return;
    // Its `timeout` and `signal` count from when its tests begin.
    this.#built = new Step(this, { ...this.declaration, timeout: undefined, signal: undefined }).run(this.context);
  }

  override async whenDeclared(): Promise<void> {
    // It starts within the call that declares it, if there is room, and so before build().
    await undefined;
    await this.#built;
    if (!mayFilter) return;
    for (const child of this.children) await child.whenDeclared();
  }

  protected async execute(): Promise<void> {
    this.fail(await this.#built);
    if (this.failure === undefined) {
      await this.runHooks("before", this.hooks.before);
      if (this.failure === undefined) await this.#runChildren();
      else this.cancelChildren();
      this.hasPassed = [this, ...this.children].every((test) => test.failure === undefined);
      await this.runHooks("after", this.hooks.after);
    }
    this.cancelChildren();
    await this.childrenFinished();
  }

  async #runChildren(): Promise<void> {
    const { timeout = Number.POSITIVE_INFINITY } = this;
    const { signal } = this.declaration;
    const expire = () =>
      this.abandon(clues.suiteTimedOut(timeout, (step) => !!step?.isActive && step.test.isWithin(this)));
    const abort = () => this.abandon(Failure.thrown("testAborted", signal?.reason));
    const timer = Number.isFinite(timeout) ? setOwnTimeout(expire, timeout) : undefined;
    const subscription = signal === undefined ? undefined : aborts.onAbort(signal, abort);
    if (signal?.aborted) abort();
    else this.open();
    await this.childrenFinished();
    subscription?.remove();
    if (timer !== undefined) cancel(timer);
  }
}
