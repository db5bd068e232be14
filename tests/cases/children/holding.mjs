// What holds the loop: the child, each pipe that is being read, and nothing once all are unref'd.
import { AsyncLocalStorage } from "node:async_hooks";
import { spawn } from "node:child_process";
import { writeSync } from "node:fs";

const log = (...values) => writeSync(1, `${values.join(" ")}\n`);
const listed = () => process.getActiveResourcesInfo().filter((name) => name.endsWith("Wrap"));

const storage = new AsyncLocalStorage();
const child = storage.run("the spawner's context", () => spawn("cat"));
log("started:", listed());
child.unref();
log("unref'd:", listed());
for (const pipe of child.stdio) pipe.unref();
log("pipes unref'd:", listed());

process.once("beforeExit", () => {
  log("nothing held the loop:", child.exitCode === null);
  child.ref();
  child.stdin.end();
  child.on("exit", () => log("exit in", storage.getStore()));
});
