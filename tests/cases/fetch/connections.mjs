// Connections are kept and used again, hold the loop only while in use, and make no buffer grow.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { serve, serveRaw, show } from "./support/servers.mjs";

const sockets = new Set();
const origin = await serve((request, response) => {
  sockets.add(request.socket);
  response.end("hello");
});
const ask = async (url, init) => (await fetch(url, init)).text();

for (let count = 0; count < 20; count++) await ask(origin);
console.log("one after another:", sockets.size);
for (let round = 0; round < 3; round++) await Promise.all(Array.from({ length: 5 }, () => ask(origin)));
console.log("five at a time:", sockets.size);
for (let count = 0; count < 20; count++) await fetch(origin);
console.log("small bodies unread:", sockets.size);
console.log("holding the loop:", process.getActiveResourcesInfo());

for (const socket of sockets) socket.destroy();
await show("just after the server hung up", () => ask(origin, { method: "POST", body: "once" }));

const abrupt = await serveRaw((_text, socket) => socket.end("HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok"));
await show("a server that hangs up unannounced", async () => [await ask(abrupt), await ask(abrupt), await ask(abrupt)]);

const MIB = Buffer.alloc(1 << 20);
const MOST_MIB_IN_FLIGHT = 64;
let written = 0;
const flooding = await serve(async (_request, response) => {
  for (; written < 1000; written++) if (!response.write(MIB)) await once(response, "drain");
});
const response = await fetch(flooding);
await sleep(200);
console.log("an unread response waits:", written < MOST_MIB_IN_FLIGHT);
await response.body.cancel();

let pulled = 0;
const cancelled = Promise.withResolvers();
const body = new ReadableStream({
  pull: (stream) => stream.enqueue(MIB.subarray(++pulled)),
  cancel: cancelled.resolve,
});
const deaf = await serveRaw((_text, socket) => socket.pause());
await show("upload", () => fetch(deaf, { method: "POST", body, duplex: "half", signal: AbortSignal.timeout(200) }));
console.log("an unread request waits:", pulled < MOST_MIB_IN_FLIGHT, (await cancelled.promise).name);
