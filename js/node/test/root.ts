// The file, as the parent of the tests at its top level.
import { runInContext } from "../../core/async/current.ts";
import { afterThisJob } from "../../core/loop/ticks.ts";
import { Case } from "./case.ts";
import { failFile } from "./channel.ts";
import { cancelGrace, reviewEnd } from "./ending.ts";
import { readDeclaration } from "./options.ts";
import type { Callable, HookName } from "./step.ts";
import type { Test } from "./test.ts";

/** Its hooks get the context of a test, as they do in Node. */
export class Root extends Case {
  #hookRuns = 0;

  constructor() {
    super(undefined, readDeclaration(["<root>"], {}));
    // What the file declares in one go is all known before any of it runs.
    runInContext(undefined, () => afterThisJob(() => afterThisJob(() => this.#begin())));
  }

  get isBusy(): boolean {
    return this.hasUnfinishedChildren;
  }

  get isInHooks(): boolean {
    return this.#hookRuns > 0;
  }

  override adopt(child: Test): void {
    cancelGrace();
    super.adopt(child);
  }

  override addHook(name: HookName, hook: Callable): void {
    super.addHook(name, hook);
    if (name === "before") void this.#whileInHooks(this.earlyHooks);
    else if (name === "after") afterThisJob(reviewEnd);
  }

  /** Returns whether there were any that had not run. */
  runAfterHooks(): boolean {
    const hooks = this.hooks.after.splice(0);
    if (hooks.length > 0) void this.#whileInHooks(this.runHooks("after", hooks));
    return hooks.length > 0;
  }

  protected override childFinished(): void {
    reviewEnd();
  }

  #begin(): void {
    this.open();
    reviewEnd();
  }

  async #whileInHooks(run: Promise<unknown> | undefined): Promise<void> {
    cancelGrace();
    this.#hookRuns++;
    await run;
    this.#hookRuns--;
    // A `before` hook's failure is told by each test that it stops, if there is one.
    const failure = this.failure ?? (this.children.length === 0 ? this.earlyFailure : undefined);
    if (failure !== undefined) failFile(failure.problem);
    this.failure = undefined;
    reviewEnd();
  }
}
