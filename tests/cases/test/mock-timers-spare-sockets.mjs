// flags: --test --clock virtual --fail-on-leak
// With every timer mocked, the time-outs of a socket and of the runner still fire.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { test } from "node:test";

test("a request times out", async (t) => {
  t.mock.timers.enable();
  const server = createServer((request, response) => request.url === "/quick" && response.end("quick"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  assert.equal(await (await fetch(`${url}/quick`)).text(), "quick");

  const request = get(url, { timeout: 5000 }).on("error", () => {});
  await once(request, "timeout");
  request.destroy();
  await assert.rejects(t.waitFor(assert.fail), /timed out/);
  assert.equal(Date.now(), 0);
});
