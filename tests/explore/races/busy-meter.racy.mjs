// Among thousands of samples, one flush clears the batch only after it has been written.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "busy-meter-"));
process.on("exit", () => rmSync(root, { recursive: true }));
let batch = [];
let saved = 0;
async function flush() {
  const samples = batch.slice();
  await fs.appendFile(join(root, "samples"), samples.join());
  batch = [];
  saved += samples.length;
}

async function measure(count) {
  for (let sample = 0; sample < count; sample++) batch.push(await new Promise(setImmediate));
}
await measure(900);
await Promise.all([flush(), sleep(30).then(() => measure(900))]);
await flush();
assert.equal(saved, 1800);
