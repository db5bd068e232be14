// The `timeout` and `signal` options of spawn(), and what each leaves behind.
import { spawn } from "node:child_process";
import { getEventListeners } from "node:events";
import { closed, logEvents } from "./support/helpers.mjs";

async function follow(name, child) {
  logEvents(name, child, ["spawn", "error", "exit"]);
  child.on("error", (error) => console.log(error.name, error.message, error.cause));
  console.log(name, await closed(child), child.killed);
}

await follow("late", spawn("sleep", ["60"], { timeout: 20 }));
await follow("late", spawn("sleep", ["60"], { timeout: 20, killSignal: "SIGKILL" }));
await follow("in time", spawn("true", { timeout: 600_000 }));
await follow("aborted before", spawn("sleep", ["60"], { signal: AbortSignal.abort("early") }));

const controller = new AbortController();
const { signal } = controller;
await follow("never aborted", spawn("true", { signal }));
console.log("listeners left:", getEventListeners(signal, "abort").length);
setImmediate(() => controller.abort("late"));
await follow("aborted", spawn("sleep", ["60"], { signal, killSignal: 2 }));
