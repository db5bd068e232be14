// Uploads to three mirrors, and after a pause expects at least one of them to have it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "three-mirrors-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const mirrors = ["a", "b", "c"].map((name) => join(root, name));
const stored = [];
const uploads = mirrors.map((mirror) => fs.writeFile(mirror, "release").then(() => stored.push(mirror)));

await sleep(50);
assert.ok(stored.length > 0, "some mirror has the release");
await Promise.all(uploads);
