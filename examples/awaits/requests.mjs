import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";

const request = new AsyncLocalStorage();
const log = (text) => console.log(`[${request.getStore()}] ${text}`);

async function handle(delay) {
  log("started");
  await sleep(delay);
  log("done");
}
await Promise.all([request.run("slow", handle, 200), request.run("fast", handle, 1)]);
