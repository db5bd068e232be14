// What a test, a suite and the file have in common: a place in the tree, hooks, a queue of children and a verdict.
import { realTime } from "native:testing";
import { captureSite, resolveSite, type Site } from "../../core/errors/stack.ts";
import defer * as abort from "../../web/abort.ts";
import type { AbortController } from "../../web/abort.ts";
import { send, tally } from "./channel.ts";
import { FILE_ID, type Place, type Verdict } from "./events.ts";
import { Failure } from "./failure.ts";
import { heedsOnly, isSelected } from "./filter.ts";
import type { Declaration } from "./options.ts";
import defer * as problems from "./problems.ts";
import { type Callable, type HookName, Step } from "./step.ts";

/** Enough to get past the runner's own frames. */
const DECLARING_FRAMES = 12;

const CANCELLED = new Failure({
  type: "cancelledByParent",
  message: "test did not finish before its parent and was cancelled",
});

let lastId = FILE_ID;

export abstract class Test {
  abstract readonly isSuite: boolean;
  /** What its body and its hooks are given. */
  abstract readonly context: object;
  readonly id: number;
  readonly children: Test[] = [];
  readonly hooks: Record<HookName, Callable[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  readonly diagnostics: string[] = [];
  /** A child takes its parent's, unless it has its own. */
  readonly timeout: number | undefined;
  readonly concurrency: number;
  skip: string | undefined;
  todo: string | undefined;
  failure: Failure | undefined;
  hasPassed = false;
  /** Whether something inside it is marked `only`, and whether runOnly() asks for that. */
  onlyInside = false;
  runsOnly = false;
  /** The `before` hooks of a test or of the file, which run as they are declared, and how the first to fail did. */
  earlyHooks: Promise<unknown> | undefined;
  earlyFailure: Failure | undefined;

  #state: "waiting" | "running" | "finished" = "waiting";
  readonly #site: Site = captureSite(undefined, DECLARING_FRAMES);
  readonly #finished = Promise.withResolvers<void>();
  #controller: AbortController | undefined;
  #abortReason: { reason: unknown } | undefined;
  #startedAt: number | undefined;
  #nextChild = 0;
  #runningChildren = 0;
  #unfinishedChildren = 0;
  #queue: "not open" | "open" | "cancelled" = "not open";

  constructor(
    readonly parent: Test | undefined,
    readonly declaration: Declaration,
  ) {
    this.id = parent === undefined ? FILE_ID : ++lastId;
    this.timeout = declaration.timeout ?? parent?.timeout;
    this.concurrency = declaration.concurrency ?? parent?.concurrency ?? 1;
    this.skip = declaration.skip;
    this.todo = declaration.todo ?? (parent?.todo === undefined ? undefined : "");
  }

  /** Runs the body, the children and the hooks, and leaves the outcome in `failure`. It must not reject. */
  protected abstract execute(): Promise<void>;

  get name(): string {
    return this.declaration.name;
  }

  get path(): string[] {
    return this.parent === undefined ? [] : [...this.parent.path, this.name];
  }

  /** As it reads in a sentence. */
  get title(): string {
    return this.parent === undefined ? "the file" : `${this.isSuite ? "suite" : "test"} "${this.path.join(" > ")}"`;
  }

  get location(): Place | undefined {
    const [frame] = resolveSite(this.#site);
    return frame === undefined || this.parent === undefined ? undefined : problems.placeOf(frame);
  }

  get isRunning(): boolean {
    return this.#state === "running";
  }

  get isFinished(): boolean {
    return this.#state === "finished";
  }

  get hasUnfinishedChildren(): boolean {
    return this.#unfinishedChildren > 0;
  }

  get finished(): Promise<void> {
    return this.#finished.promise;
  }

  /** Aborted when the test is cancelled or is over. */
  get signal(): object {
    this.#controller ??= new abort.AbortController();
    if (this.#abortReason !== undefined) this.#controller.abort(this.#abortReason.reason);
    return this.#controller.signal;
  }

  isWithin(other: Test): boolean {
    return this === other || (this.parent?.isWithin(other) ?? false);
  }

  /** The first failure is the one that counts. */
  fail(failure: Failure | undefined): void {
    if (failure === undefined) return;
    this.failure ??= failure;
    this.hasPassed = false;
    if (failure.isCancellation) this.#abort(failure.toError());
  }

  /** Fails it without waiting any longer for its body or its children. */
  abandon(failure: Failure): void {
    if (this.isFinished) return;
    this.fail(failure);
    this.cancelChildren();
    if (this.#state === "waiting") this.#finish();
  }

  addHook(name: HookName, hook: Callable): void {
    this.hooks[name].push(hook);
  }

  adopt(child: Test): void {
    tally.declared++;
    send({ type: "declared", id: child.id, parent: this.id, name: child.name, isSuite: child.isSuite });
    this.children.push(child);
    this.#unfinishedChildren++;
    if (child.declaration.only) this.#noteOnly(child);
    if (this.#queue === "cancelled") child.abandon(CANCELLED);
    else this.#startChildren();
  }

  #noteOnly(child: Test): void {
    if (!heedsOnly) child.diagnostics.push("'only' and 'runOnly' require the --test-only command-line option.");
    for (let outer: Test | undefined = this; outer !== undefined; outer = outer.parent) {
      outer.onlyInside = true;
      if (outer.isRunning && !outer.isSuite) break;
    }
  }

  /** From now on, children start as soon as there is room for them. */
  protected open(): void {
    if (this.#queue === "not open") this.#queue = "open";
    this.#startChildren();
  }

  /** Resolves once it has no unfinished child, however many are added meanwhile. */
  protected async childrenFinished(): Promise<void> {
    for (let index = 0; index < this.children.length; index++) {
      if (!this.children[index].isFinished) await this.children[index].finished;
    }
  }

  protected cancelChildren(): void {
    this.#queue = "cancelled";
    for (const child of this.children) child.abandon(CANCELLED);
  }

  /** Stops at the first that fails. They run on behalf of this test, whoever declared them. */
  protected async runHooks(name: HookName, hooks: Callable[]): Promise<void> {
    for (const hook of hooks) {
      const failure = await new Step(this, hook, name).run(this.context);
      if (failure === undefined) continue;
      this.fail(failure);
      return;
    }
  }

  /** For a test that is under way already, whose children wait for `earlyHooks`. */
  protected runBeforeHookNow(hook: Callable): void {
    const run = new Step(this, hook, "before").run(this.context).then((failure) => {
      this.earlyFailure ??= failure;
    });
    this.earlyHooks = Promise.all([this.earlyHooks, run]);
  }

  /** For a parent to learn that a child has finished. */
  protected childFinished(): void {}

  /** Whether it is known yet what is inside it. If not, a promise for that. */
  whenDeclared(): Promise<void> | undefined {
    return undefined;
  }

  #startChildren(): void {
    while (
      this.#queue === "open" &&
      this.#runningChildren < this.concurrency &&
      this.#nextChild < this.children.length
    ) {
      const child = this.children[this.#nextChild++];
      if (child.isFinished) continue;
      this.#runningChildren++;
      void child.#run();
    }
  }

  async #run(): Promise<void> {
    this.#state = "running";
    const declared = this.whenDeclared();
    if (declared !== undefined) await declared;
    const isWanted = isSelected(this);
    if (isWanted) {
      this.#startedAt = realTime();
      send({ type: "started", id: this.id });
    }
    const parent = this.parent as Test;
    const isDue = isWanted && this.skip === undefined;
    if (isDue && parent.earlyHooks !== undefined) await parent.earlyHooks;
    if (isDue) this.fail(parent.earlyFailure);
    await (isDue ? this.execute() : undefined);
    parent.#runningChildren--;
    if (isWanted) this.#finish();
    else this.#withdraw();
  }

  #abort(reason: unknown): void {
    this.#abortReason ??= { reason };
    this.#controller?.abort(this.#abortReason.reason);
  }

  #withdraw(): void {
    send({ type: "withdrawn", id: this.id });
    this.#leave();
  }

  #finish(): void {
    const failed = this.children.filter((child) => child.failure !== undefined && child.todo === undefined).length;
    const message = `${failed} subtest${failed === 1 ? "" : "s"} failed`;
    if (failed > 0) this.fail(new Failure({ type: "subtestsFailed", message }));
    this.hasPassed = this.failure === undefined;
    this.#abort(undefined);
    if (!this.hasPassed && this.todo === undefined && this.skip === undefined) tally.hasFailed = true;
    send({ type: "finished", id: this.id, verdict: this.#verdict() });
    this.#leave();
  }

  #leave(): void {
    const parent = this.parent as Test;
    this.#state = "finished";
    this.#finished.resolve();
    parent.#unfinishedChildren--;
    // Whoever awaits this test goes on before the next one starts.
    void this.finished.then(() => {
      parent.#startChildren();
      parent.childFinished();
    });
  }

  #verdict(): Verdict {
    const { failure, skip, todo, diagnostics } = this;
    return {
      outcome: failure === undefined ? "passed" : failure.isCancellation ? "cancelled" : "failed",
      skip,
      todo,
      expectedFailure: this.isSuite ? undefined : this.expectation?.label,
      durationMs: this.#startedAt === undefined ? 0 : realTime() - this.#startedAt,
      problems: failure === undefined ? [] : [failure.problem],
      diagnostics,
      location: failure === undefined ? undefined : this.location,
    };
  }

  /** The tests of a suite that is expected to fail are each expected to. */
  protected get expectation(): Declaration["expectFailure"] {
    return this.declaration.expectFailure ?? (this.parent?.isSuite ? this.parent.expectation : undefined);
  }
}
