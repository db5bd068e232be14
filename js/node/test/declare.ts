// Puts a new test, suite or hook in its place.
import defer * as cases from "./case.ts";
import { file } from "./ending.ts";
import { Failure } from "./failure.ts";
import { catchStrayErrors, startHarness } from "./harness.ts";
import { type Given, readCallable, readDeclaration } from "./options.ts";
import { currentOwner } from "./owner.ts";
import defer * as roots from "./root.ts";
import type { HookName } from "./step.ts";
import defer * as suites from "./suite.ts";
import type { Test } from "./test.ts";

function root(): Test {
  if (file.root === undefined) {
    startHarness();
    catchStrayErrors();
    file.root = new roots.Root();
  }
  return file.root;
}

/** The test or suite whose code is running, or else the file. */
export function currentParent(): Test {
  return currentOwner()?.test ?? root();
}

export function declareTest(parent: Test, isSuite: boolean, args: unknown[], overrides: Given = {}): Promise<void> {
  const declaration = readDeclaration(args, overrides);
  const isLate = parent.isFinished;
  const adopter = isLate ? root() : parent;
  const test = new (isSuite ? suites.Suite : cases.Case)(adopter, declaration);
  if (isLate) {
    const message = "test could not be started because its parent finished";
    test.fail(new Failure({ type: "parentAlreadyFinished", message }));
  }
  adopter.adopt(test);
  if (test instanceof suites.Suite && test.failure === undefined) test.build();
  // A suite's body must end before its tests can begin, so it cannot wait for them.
  return adopter.isSuite ? Promise.resolve() : test.finished;
}

export function declareHook(parent: Test, name: HookName, body: unknown, options: unknown): void {
  parent.addHook(name, readCallable(body, options));
}
