// flags: --test --fail-on-leak
import { createServer } from "node:http";
import { test } from "node:test";

test("answers", async () => {
  const server = createServer((_request, response) => response.end("ok"));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  await (await fetch(`http://127.0.0.1:${server.address().port}`)).text();
});
