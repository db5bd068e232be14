// flags: --clock virtual
// fs.watch() names what changed, and stops when it is closed or aborted.
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { enterScratch, show } from "./support.cjs";

enterScratch("folder/old", "file");
const log = (label) => (type, name) => console.log(` ${label}`, type, name);
async function after(...actions) {
  for (const action of actions) {
    console.log(`${action}`.slice("() => ".length));
    action();
    await sleep(50);
  }
}

const stop = new AbortController();
const ofFolder = fs.watch("folder", { ignore: ["*.log", /^skip/, (name) => name === "mute"] }, log("folder"));
fs.watch("file", { encoding: "buffer", signal: stop.signal }, log("file")).on("close", () => console.log(" closed"));
await after(
  () => fs.writeFileSync("folder/new", "x"),
  () => fs.renameSync("folder/old", "folder/older"),
  () => ["a.log", "skipped", "mute"].map((name) => fs.writeFileSync(`folder/${name}`, "")),
  () => fs.appendFileSync("file", "x"),
  () => stop.abort(),
  () => fs.appendFileSync("file", "x"),
  () => fs.unlinkSync("folder/new") || ofFolder.close(),
);
ofFolder.close();

await once(fs.watch(".", { signal: AbortSignal.abort() }), "close");
await show("missing", () => fs.watch("missing"));
await show("may be missing", () => fs.watch("missing", { throwIfNoEntry: false }).close());
await show("listener", () => fs.watch(".", {}, 1));
await show("ignore", () => fs.watch(".", { ignore: [""] }));
await show("recursive", () => fs.watch(".", { recursive: 1 }));

fs.mkdirSync("tree/inner", { recursive: true });
fs.writeFileSync("tree/inner/file", "");
const ofTree = fs.watch("tree", { recursive: true, ignore: "node_modules" }, log("tree"));
await after(
  () => fs.appendFileSync("tree/inner/file", "x"),
  () => fs.writeFileSync("tree/inner/new", "x"),
  () => fs.mkdirSync("tree/a/b/c", { recursive: true }),
  () => fs.writeFileSync("tree/a/b/c/deep", ""),
  () => fs.mkdirSync("tree/node_modules"),
  () => fs.renameSync("tree/a", "tree/moved"),
  () => fs.appendFileSync("tree/moved/b/c/deep", "x"),
  () => fs.chmodSync("tree/moved", 0o700),
  () => fs.rmSync("tree/moved", { recursive: true }),
);
ofTree.close();
