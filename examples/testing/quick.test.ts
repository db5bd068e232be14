import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { retry, startPolling } from "./poller.ts";

test("retries until it works", async () => {
  const start = Date.now();
  let attempts = 0;
  await retry(() => assert.equal(++attempts, 3));
  assert.equal(Date.now() - start, 3000);
});

test("polls every second", async (t) => {
  const poll = t.mock.fn();
  const poller = startPolling(poll);
  t.after(() => poller.stop());
  await sleep(3_600_500);
  assert.equal(poll.mock.callCount(), 3600);
});
