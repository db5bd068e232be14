// node:test. docs/architecture.md follows one run through the files of test/.
import { defineLazy } from "../core/internal/primordials.ts";
import { withAbsent } from "./absent/exports.ts";
import defer * as assertions from "./test/assertions.ts";
import { currentParent, declareHook, declareTest } from "./test/declare.ts";
import { file } from "./test/ending.ts";
import defer * as mocking from "./test/mock/tracker.ts";
import { currentOwner } from "./test/owner.ts";
import type { HookName } from "./test/step.ts";

function declarer(name: string, isSuite: boolean) {
  function marking(overrides: Record<string, boolean>) {
    return (...args: unknown[]): Promise<void> => declareTest(currentParent(), isSuite, args, overrides);
  }
  return Object.assign(Object.defineProperty(marking({}), "name", { value: name }), {
    expectFailure: marking({ expectFailure: true }),
    skip: marking({ skip: true }),
    todo: marking({ todo: true }),
    only: marking({ only: true }),
  });
}

function hook(name: HookName) {
  return (body: unknown, options?: unknown): void => declareHook(currentParent(), name, body, options);
}

const test = declarer("test", false);
const suite = declarer("suite", true);

Object.assign(test, {
  after: hook("after"),
  afterEach: hook("afterEach"),
  before: hook("before"),
  beforeEach: hook("beforeEach"),
  describe: suite,
  getTestContext: () => currentOwner()?.test.context,
  it: test,
  suite,
  test,
  assert: { register: (name: unknown, assertion: unknown) => assertions.register(name, assertion) },
});
defineLazy(test, "mock", () => new mocking.MockTracker(), true);
file.usesTests = true;

export default withAbsent("test", test);
