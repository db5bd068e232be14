// A small project: an import with no extension, an enum, and timers that `using` clears.
import { setTimeout as sleep } from "node:timers/promises";
import { Level, type Report, report } from "./report";

async function withProgress(milliseconds: number): Promise<Report> {
  using _progress = setInterval(() => console.log("working"), 100);
  await sleep(milliseconds);
  return report(Level.info, "done");
}

console.log(await withProgress(250));
