const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

describe("waiting", function () {
  this.timeout(2 * Number(process.env.WAIT) + 30_000);
  it("sleeps", () => sleep(Number(process.env.WAIT)));
  it("calls back", (done) => setImmediate(done));
  it("fails", () => assert.deepEqual({ n: 1 }, { n: 2 }));
  it("may leak", () => void (process.env.LEAK && setInterval(() => {}, 1000)));
});
