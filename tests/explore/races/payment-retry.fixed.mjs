// A shop charges a card over HTTP, retrying slow attempts under one idempotency key.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const ledger = [];
async function chargeCard(key) {
  const number = ledger.push(key);
  await sleep(10);
  return `receipt ${number}`;
}

const receipts = new Map();
const server = http.createServer(async (request, response) => {
  if (request.method === "GET") return response.end("open");
  const key = request.headers["idempotency-key"];
  if (!receipts.has(key)) receipts.set(key, chargeCard(key));
  response.end(await receipts.get(key));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${server.address().port}/`;

async function pay(key) {
  try {
    const signal = AbortSignal.timeout(70);
    const response = await fetch(url, { method: "POST", headers: { "idempotency-key": key }, signal });
    return await response.text();
  } catch (error) {
    if (!["TimeoutError", "AbortError"].includes(error.name)) throw error;
    await sleep(75);
    return pay(key);
  }
}

assert.equal(await (await fetch(url)).text(), "open");
assert.equal(await pay("order-7"), "receipt 1");
assert.deepEqual(ledger, ["order-7"]);
server.close();
server.closeAllConnections();
