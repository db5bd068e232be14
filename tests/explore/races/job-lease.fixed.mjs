// Two workers share a job by a lease, which the holder checks before it starts.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const lease = { holder: null, until: 0 };
const results = [];

async function work(name) {
  if (results.length > 0 || Date.now() < lease.until) return;
  Object.assign(lease, { holder: name, until: Date.now() + 150 });
  await sleep(10);
  await sleep(10);
  if (lease.holder === name) results.push(name);
}

await Promise.all([work("first"), sleep(160).then(() => work("second"))]);
assert.equal(results.length, 1, "the job is done once");
