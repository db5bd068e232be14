// hono on its Node server: routes, a form, a time-out and server-sent events.
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { timeout } from "hono/timeout";

const app = new Hono();
app.get("/hello/:name", (c) => c.json({ hello: c.req.param("name") }));
app.post("/form", async (c) => c.text(`got ${(await c.req.parseBody()).field}`, 201));
app.get("/slow", timeout(50), () => new Promise(() => {}));
app.get("/events", (c) =>
  streamSSE(c, async (stream) => {
    for (const data of ["one", "two"]) {
      await stream.writeSSE({ data });
      await stream.sleep(10);
    }
  }),
);
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");

async function show(path, options) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
  console.log(path, response.status, response.headers.get("content-type"), JSON.stringify(await response.text()));
}

await show("/hello/world");
await show("/form", { method: "POST", body: new URLSearchParams({ field: "a value" }) });
await show("/slow");
await show("/events");
await show("/missing");
server.close();
