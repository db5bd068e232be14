// Sends what is in an outbox every 50 ms, and removes each mail once it has gone.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const received = [];
const server = http.createServer((request, response) => {
  received.push(request.url);
  response.end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
const send = (path) =>
  once(http.get({ port: server.address().port, host: "127.0.0.1", path, agent: false }), "response");

const outbox = new Set(["/welcome", "/invoice"]);
const flushes = [];
async function flush() {
  for (const mail of outbox) {
    const [response] = await send(mail);
    response.resume();
    outbox.delete(mail);
  }
}
const poller = setInterval(() => flushes.push(flush()), 50);
while (outbox.size > 0) await sleep(100);
clearInterval(poller);
await Promise.all(flushes);
assert.deepEqual(received, ["/welcome", "/invoice"]);
server.close();
