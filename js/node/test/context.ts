// What the body of a test or a suite is given.
import { loader } from "../../core/modules/registry.ts";
import { codedError } from "../../core/internal/errors.ts";
import { printLine } from "../../core/process/output.ts";
import defer * as processModule from "../process.ts";
import defer * as assertions from "./assertions.ts";
import type { Case } from "./case.ts";
import defer * as declaring from "./declare.ts";
import defer * as plans from "./plan.ts";
import type { Test } from "./test.ts";
import defer * as waiting from "./wait-for.ts";

export class SuiteContext {
  readonly #test: Test;

  constructor(test: Test) {
    this.#test = test;
  }

  get signal(): object {
    return this.#test.signal;
  }

  get name(): string {
    return this.#test.name;
  }

  get filePath(): string | undefined {
    return loader.entryName;
  }

  get fullName(): string {
    return this.#test.path.join(" > ") || this.name;
  }

  get passed(): boolean {
    return this.#test.hasPassed;
  }

  /** Failed tests are never run again. */
  get attempt(): number {
    return 0;
  }

  diagnostic(message: unknown): void {
    this.#test.diagnostics.push(String(message));
  }

  /** Unlike a diagnostic, it does not wait for the test's result. */
  log(message: unknown): void {
    printLine("log", String(message));
  }
}

function reasonOf(message: unknown): string {
  return typeof message === "string" ? message : "";
}

function tagsOf(test: Test | undefined): string[] {
  return test === undefined ? [] : [...tagsOf(test.parent), ...test.declaration.tags];
}

export class TestContext extends SuiteContext {
  readonly #test: Case;
  #assert: object | undefined;

  constructor(test: Case) {
    super(test);
    this.#test = test;
  }

  get error(): Error | null {
    return this.#test.failure?.toError() ?? null;
  }

  get tags(): readonly string[] {
    return Object.freeze([...new Set(tagsOf(this.#test))]);
  }

  get workerId(): number | undefined {
    return Number(processModule.default.env.NODE_TEST_WORKER_ID) || undefined;
  }

  get assert(): object {
    this.#assert ??= assertions.assertionsFor(this, () => this.#test.plan?.count());
    return this.#assert;
  }

  get mock(): object {
    return this.#test.mock;
  }

  plan(count: unknown, options: unknown = {}): void {
    if (this.#test.plan !== undefined) throw codedError(Error, "ERR_TEST_FAILURE", "cannot set plan more than once");
    this.#test.plan = new plans.Plan(count, options);
  }

  runOnly(value: unknown): void {
    this.#test.runsOnly = !!value;
  }

  skip(message?: unknown): void {
    this.#test.skip = reasonOf(message);
  }

  todo(message?: unknown): void {
    this.#test.todo = reasonOf(message);
  }

  test(...args: unknown[]): Promise<void> {
    this.#test.plan?.count();
    return declaring.declareTest(this.#test, false, args);
  }

  before(body: unknown, options?: unknown): void {
    declaring.declareHook(this.#test, "before", body, options);
  }

  after(body: unknown, options?: unknown): void {
    declaring.declareHook(this.#test, "after", body, options);
  }

  beforeEach(body: unknown, options?: unknown): void {
    declaring.declareHook(this.#test, "beforeEach", body, options);
  }

  afterEach(body: unknown, options?: unknown): void {
    declaring.declareHook(this.#test, "afterEach", body, options);
  }

  waitFor(condition: unknown, options: unknown = {}): Promise<unknown> {
    return waiting.waitFor(condition, options, () => this.#test.isFinished);
  }
}
