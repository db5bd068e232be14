// Reloads a file of settings once it has been quiet for five seconds.
import { watch } from "node:fs";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

await using folder = await mkdtempDisposable(`${tmpdir()}/settings-`);
const file = `${folder.path}/settings.json`;
const start = Date.now();

const reload = async () => console.log(`${(Date.now() - start) / 1000} s:`, await readFile(file, "utf8"));
let quiet: NodeJS.Timeout | undefined;
const watcher = watch(folder.path, () => {
  clearTimeout(quiet);
  quiet = setTimeout(reload, 5000);
});

await writeFile(file, '{ "workers": 2 }');
await sleep(3000);
await writeFile(file, '{ "workers": 4 }');
await sleep(3_600_000);
await writeFile(file, '{ "workers": 8 }');
await sleep(10_000);
watcher.close();
