// flags: --clock virtual
// A watcher hears of the script's own change at the same instant, and a poll misses none, however fast they come.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { enterScratch } from "./support.cjs";

enterScratch("watched", "polled", "tree/inner/file");
const start = Date.now();
const heard = { watch: [], recursive: [], watchFile: [] };
const note = (name) => () => heard[name].push((Date.now() - start) / 1000);
fs.watch("watched", note("watch")).unref();
fs.watch("tree", { recursive: true, persistent: false }, note("recursive"));
fs.watchFile("polled", { interval: 7000 }, note("watchFile")).unref();

const polled = fs.openSync("polled", "r+");
for (let round = 0; round < 6; round++) {
  if (round % 2 === 0) fs.appendFileSync("watched", "+");
  else await fs.promises.appendFile("watched", "+");
  fs.appendFileSync("tree/inner/file", "+");
  // The size stays, and so may the file's times, which are real.
  fs.writeSync(polled, `${round}`, 0);
  await sleep(60_000);
}
console.log(heard);
