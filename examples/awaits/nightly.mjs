import { setTimeout as sleep } from "node:timers/promises";

async function attempt() {
  await sleep(5);
  throw new Error("gave up");
}
async function upload() {
  await attempt();
}
await upload().catch((error) => console.log(error.stack.replaceAll(`${import.meta.dirname}/`, "")));
