// flags: --expose-gc
// Neither the pool nor a long-lived signal keeps anything of a request that is over, however it ended.
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./support/servers.mjs";

let open = 0;
const origin = await serve((request, response) => {
  if (request.url === "/read") return response.end("whole");
  open++;
  request.socket.on("close", () => open--);
  if (request.url === "/cancelled") response.write("half");
  else if (request.url === "/broken") request.socket.end();
  else response.writeHead(302, { location: "/read" }).write("a redirect that never ends");
});

const { signal } = new AbortController();
const responses = [];
async function ask(path) {
  const response = await fetch(origin + path, { method: "POST", body: "a", signal }).catch((error) => error);
  responses.push(new WeakRef(response));
  await (path === "/cancelled" ? response.body.cancel() : response.text?.());
}
for (let round = 0; round < 10; round++) await Promise.all(["/read", "/cancelled", "/broken", "/moved"].map(ask));

// The collector may mistake a word on the stack for one of them.
while (open > 0 || responses.filter((response) => response.deref()).length > 4) {
  await sleep(10);
  gc();
}
console.log(responses.length, getEventListeners(signal, "abort"), process.getActiveResourcesInfo());
