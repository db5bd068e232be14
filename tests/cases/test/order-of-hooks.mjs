// flags: --test-reporter=dot --test-reporter-destination=stderr
// The order of bodies, hooks and subtests, as on Node 26.
import { after, afterEach, before, beforeEach, describe, getTestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const { log } = console;

before((t) => log("before", t.name));
log("declaring");
after(() => log("after the file"));
beforeEach((t) => log("beforeEach", t.fullName));
afterEach((t) => log("afterEach", t.fullName, t.passed || t.error.failureType));

test("first", (t) => {
  t.signal.onabort = () => log("aborted");
  t.after(() => log("after first", t.signal.aborted));
});

describe("suite", (suite) => {
  log("building", suite.name);
  before(() => sleep(2).then(() => log("before suite")));
  after((_, done) => setImmediate(() => done(log("after suite"))));
  afterEach((t) => log("inner afterEach", t.name));

  test("parent", (t) => {
    t.before(() => log("before, at once"));
    t.test("not awaited", () => sleep(2).then(() => log("slept")));
    test("by the global function", (inner) => log(inner.fullName, getTestContext() === inner));
    log("parent returns");
  });
  test.skip("skipped", () => log("never"));
  test.todo("to do", () => Promise.reject(new Error("known")));
  describe.skip("skipped suite", () => log("never"));
});

describe("two at a time", { concurrency: 2 }, () => {
  const gate = Promise.withResolvers();
  test("waits", () => gate.promise.then(() => sleep(20)));
  test("opens", () => gate.resolve());
});

test("plans", { plan: 2 }, async (t) => {
  t.assert.ok(true);
  await t.test("counts too");
});
test("plans to wait", (t) => {
  t.plan(1, { wait: true });
  setTimeout(() => t.assert.strictEqual(1, 1), 2);
});
test("waits for a condition", async (t) => {
  let calls = 0;
  log(
    await t.waitFor(() => (++calls < 3 ? Promise.reject(new Error("not yet")) : calls), {
      interval: 1,
      timeout: 50_000,
    }),
  );
});
test("is expected to fail", { expectFailure: /broken/ }, () => Promise.reject(new Error("broken")));
