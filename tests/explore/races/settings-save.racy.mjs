// Saves the settings to disk, by way of a temporary file, each time the user changes one.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "settings-save-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const file = join(root, "settings.json");

let drafts = 0;
async function replaceFile(text) {
  const draft = `${file}.${drafts++}`;
  await writeFile(draft, text);
  await rename(draft, file);
}

const settings = { theme: "light", fontSize: 12 };
function change(update) {
  const text = JSON.stringify(Object.assign(settings, update));
  return replaceFile(text);
}

await Promise.all([change({ theme: "dark" }), sleep(60).then(() => change({ fontSize: 14 }))]);
assert.deepEqual(JSON.parse(await readFile(file, "utf8")), { theme: "dark", fontSize: 14 });
