// flags: --clock virtual
// The watch() of fs/promises queues changes up to a limit, and closes its watcher however the loop is left.
import fs from "node:fs";
import { watch } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { enterScratch, show } from "./support.cjs";

enterScratch("tree/inner/");
const make = (...names) => names.map((name) => fs.mkdirSync(name));

setTimeout(make, 20, "a", "b");
for await (const change of watch(".")) {
  console.log(change);
  if (change.filename === "b") break;
}

setTimeout(make, 20, "tree/inner/new");
await show("aborted", async () => {
  for await (const change of watch("tree", { recursive: true, signal: AbortSignal.timeout(200) })) console.log(change);
});

const changes = watch(".", { maxQueue: 2, overflow: "error" });
const first = changes.next();
make("c", "d", "e", "f", "g", "h");
await show("overflow", async () => {
  await first;
  await sleep(50);
  await changes.next();
});

await show("missing", () => watch("missing").next());
await show("options", () => watch(".", { overflow: "drop" }).next());
await sleep(20);
console.log(process.getActiveResourcesInfo().includes("FSEventWrap"));
