// One task rewrites a status file, and another reads it now and then.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "status-file-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const file = join(root, "status.json");
async function save(status) {
  await fs.writeFile(file, JSON.stringify(status));
}
await save({ done: 0 });

const [, text] = await Promise.all([save({ done: 1 }), sleep(30).then(() => fs.readFile(file, "utf8"))]);
assert.ok("done" in JSON.parse(text));
