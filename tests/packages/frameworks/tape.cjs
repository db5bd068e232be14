const { setTimeout: sleep } = require("node:timers/promises");
const test = require("tape");

test("sleeps", async (t) => t.equal(await sleep(Number(process.env.WAIT), "woken"), "woken"));
test("fails", (t) => {
  t.plan(1);
  setImmediate(() => t.deepEqual({ n: 1 }, { n: 2 }));
});
test("may leak", async () => void (process.env.LEAK && setInterval(() => {}, 1000)));
