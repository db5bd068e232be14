// Asks for suggestions after each key, and shows each answer as it comes.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const server = http.createServer((request, response) => response.end(`results for ${request.url.slice(1)}`));
await once(server.listen(0, "127.0.0.1"), "listening");

let shown;
let latest;
async function suggest(query) {
  latest = query;
  const text = await (await fetch(`http://127.0.0.1:${server.address().port}/${query}`)).text();
  shown = text;
}

await Promise.all(["t", "te", "tea"].map((query, index) => sleep(70 * index).then(() => suggest(query))));
assert.equal(shown, `results for ${latest}`);
server.close();
server.closeAllConnections();
