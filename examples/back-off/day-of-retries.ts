// Tests a day of jittered back-off through an unmodified npm library. Run it with --clock virtual.
import assert from "node:assert/strict";
import pRetry from "p-retry";

const HOUR = 3_600_000;
const start = Date.now();
const attempts: number[] = [];

function upload(): string {
  attempts.push(Date.now() - start);
  if (Date.now() - start < 24 * HOUR) throw new Error("service unavailable");
  return "uploaded";
}

const result = await pRetry(upload, { retries: 100, minTimeout: 1000, maxTimeout: HOUR, randomize: true });

const pauses = attempts.slice(1).map((time, index) => time - attempts[index]);
assert.ok(pauses[0] >= 1000 && pauses[0] <= 2000);
assert.equal(Math.max(...pauses), HOUR);
console.log(`${result} at ${new Date().toISOString()}, on attempt ${attempts.length}`);
