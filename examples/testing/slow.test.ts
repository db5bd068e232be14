import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { retry, startPolling } from "./poller.ts";

test("retries until it works", async () => {
  let attempts = 0;
  await retry(() => assert.equal(++attempts, 3));
});

test("polls every second", async (t) => {
  const poll = t.mock.fn();
  startPolling(poll);
  await sleep(1500);
  assert.equal(poll.mock.callCount(), 1);
});
