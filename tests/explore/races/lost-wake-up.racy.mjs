// A consumer asks to be woken only after it has written a log line, while a heartbeat keeps running.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "lost-wake-up-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const heartbeat = setInterval(() => {}, 1000);
const jobs = [];
let wake;
setTimeout(() => {
  jobs.push("resize");
  wake?.();
}, 30);

if (jobs.length === 0) {
  await fs.appendFile(join(root, "log"), "idle");
  await new Promise((resolve) => {
    wake = resolve;
  });
}
assert.deepEqual(jobs, ["resize"]);
clearInterval(heartbeat);
