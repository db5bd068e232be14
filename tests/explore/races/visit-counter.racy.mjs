// Counts visits in a file, by reading it and writing it back.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "visit-counter-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const file = join(root, "visits");
await fs.writeFile(file, "0");

async function addOne() {
  const visits = Number(await fs.readFile(file, "utf8"));
  await fs.writeFile(file, String(visits + 1));
}
const visit = addOne;

await Promise.all([0, 40, 80].map((delay) => sleep(delay).then(visit)));
assert.equal(await fs.readFile(file, "utf8"), "3");
