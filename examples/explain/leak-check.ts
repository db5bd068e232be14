// A test that fails if the code under test leaves a timer behind.
import assert from "node:assert/strict";
import { pending } from "tickloop:diagnostics";

function startPolling(): () => void {
  const poll = setInterval(() => {}, 1000);
  return () => clearInterval(poll);
}

const stop = startPolling();
for (const { kind, delayMs, site } of pending()) console.log(`${kind} of ${delayMs} ms, from line ${site?.line}`);
stop();
assert.deepEqual(pending(), []);
