// A read fills a cache from the disk, while a write may be emptying it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "cache-fill-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const file = join(root, "price");
await fs.writeFile(file, "10");

let cached;
let version = 0;
async function read() {
  if (cached !== undefined) return cached;
  const price = await fs.readFile(file, "utf8");
  cached = price;
  return price;
}
async function write(price) {
  await fs.writeFile(`${file}.${++version}`, price);
  await fs.rename(`${file}.${version}`, file);
  version++;
  cached = undefined;
}

await Promise.all([read(), sleep(25).then(() => write("12"))]);
assert.equal(await read(), "12");
