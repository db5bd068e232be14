// flags: --test --clock virtual
// Real sockets, and no mocks: an hour's wait and a deadline that beats it, in a moment.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";

const MINUTE = 60_000;

test("a slow report", async (t) => {
  const server = createServer((_request, response) => {
    const work = setTimeout(() => response.end("report"), 60 * MINUTE);
    response.on("close", () => clearTimeout(work));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const start = Date.now();
  await assert.rejects(fetch(url, { signal: AbortSignal.timeout(2 * MINUTE) }), { name: "TimeoutError" });
  assert.equal(Date.now() - start, 2 * MINUTE);
  const [response] = await once(get(url, { agent: false }), "response");
  assert.equal((await response.toArray()).join(""), "report");
  assert.equal(Date.now() - start, 62 * MINUTE);
});
