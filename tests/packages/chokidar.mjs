// flags: --clock virtual
// chokidar: awaitWriteFinish reports a file once, after it has stopped growing.
import { appendFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";

const folder = await mkdtemp(join(tmpdir(), "chokidar-"));
const watcher = watch(folder, { awaitWriteFinish: { stabilityThreshold: 600, pollInterval: 30 } });
await once(watcher, "ready");
const added = once(watcher, "add");
for (let i = 0; i < 3; i++) {
  await appendFile(join(folder, "upload.bin"), "0123456789");
  await sleep(30);
}
const [path, stats] = await added;
console.log("added", basename(path), stats.size);
await watcher.close();
await rm(folder, { recursive: true });
