// fastify: a schema, a hook, a rate limit, a stream, inject(), and a close that waits for a request.
import { once } from "node:events";
import { request } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import rateLimit from "@fastify/rate-limit";
import fastify from "fastify";

const app = fastify();
await app.register(rateLimit, { global: false });
app.addHook("onClose", async () => console.log("closing"));
const body = { type: "object", required: ["count"], properties: { count: { type: "integer" } } };
app.post("/double", { schema: { body } }, async (req) => ({ count: req.body.count * 2 }));
app.get("/limited", { config: { rateLimit: { max: 1, timeWindow: 3_600_000 } } }, async () => "once");
app.get("/stream", async () => Readable.from(["a", "b", "c"]));
const arrived = Promise.withResolvers();
app.get("/slow", async () => {
  arrived.resolve();
  return sleep(50, "finished");
});
const origin = await app.listen({ host: "127.0.0.1", port: 0 });

async function ask(path, json) {
  const options = json && { method: "POST", headers: { "content-type": "application/json" } };
  const sent = request(origin + path, { ...options, agent: false }).end(JSON.stringify(json));
  const [response] = await once(sent, "response");
  return `${path} ${response.statusCode} ${await text(response)}`;
}

console.log(await ask("/double", { count: 21 }));
console.log(await ask("/double", { count: "many" }));
console.log(await ask("/limited"));
console.log((await ask("/limited")).slice(0, 12));
console.log(await ask("/stream"));
console.log((await app.inject({ method: "POST", url: "/double", payload: { count: 1 } })).json());
const slow = ask("/slow");
await arrived.promise;
await app.close();
console.log(await slow);
