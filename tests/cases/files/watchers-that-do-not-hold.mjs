// Watchers that are unref'd or not persistent report changes while something else runs, and then let the process end.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "watch-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
const file = path.join(folder, "settings.txt");
fs.writeFileSync(file, "old");

const watchdog = setTimeout(() => {
  console.log("still held");
  process.exit(1);
}, 30_000);
const heard = Promise.all([
  new Promise((resolve) => fs.watch(folder, { persistent: false }, (_type, name) => resolve(name))),
  new Promise((resolve) => fs.watch(file, resolve).unref()),
  new Promise((resolve) => fs.watchFile(file, { interval: 20 }, (now) => resolve(now.size > 3)).unref()),
]);
const writer = setInterval(() => fs.appendFileSync(file, "+"), 50);
console.log(...(await heard));
clearInterval(writer);
watchdog.unref();
