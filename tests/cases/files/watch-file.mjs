// flags: --clock virtual
// fs.watchFile() reports a file that is missing, comes, changes and goes. Its listeners share one watcher.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { enterScratch, show } from "./support.cjs";

enterScratch();
const sizes = (now, before) => console.log(" size", now.size, "was", before.size, now.ino > 0, before.ino > 0);
const second = () => console.log(" second listener");
const watcher = fs.watchFile("file", { interval: 10, bigint: true }, sizes).on("stop", () => console.log(" stop"));

for (const action of [
  () => "nothing",
  () => fs.writeFileSync("file", "x"),
  () => fs.readFileSync("file"),
  () => fs.unlinkSync("file"),
  () => console.log(fs.watchFile("./file", second) === watcher),
  () => fs.writeFileSync("file", "xy"),
  () => fs.unwatchFile("file", second),
  () => fs.appendFileSync("file", "z"),
  () => fs.unwatchFile("file"),
  () => fs.unlinkSync("file"),
]) {
  console.log(`${action}`.slice("() => ".length));
  action();
  await sleep(65);
}
await show("no listener", () => fs.watchFile("file"));
