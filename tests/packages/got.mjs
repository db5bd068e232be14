// got: retries, a redirect, a compressed body, an upload, a time-out and an error status.
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import got from "got";

let attempts = 0;
const routes = {
  "/flaky": (_, response) => response.writeHead(++attempts < 3 ? 503 : 200).end(`attempt ${attempts}`),
  "/moved": (_, response) => response.writeHead(302, { location: "/packed" }).end(),
  "/packed": (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync('{"packed":true}')),
  "/echo": (request, response) => request.pipe(response),
  "/missing": (_, response) => response.writeHead(404).end(),
  "/silent": () => {},
};
const server = createServer((request, response) => routes[request.url](request, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const client = got.extend({ prefixUrl: `http://127.0.0.1:${server.address().port}`, retry: { limit: 0 } });

const flaky = await client("flaky", { retry: { limit: 3, backoffLimit: 10, noise: 0 } });
console.log(flaky.body, flaky.retryCount, flaky.timings.phases.total >= 0);
console.log(await client("moved").json());
console.log(await client.post("echo", { body: Readable.from(["up", "load"]) }).text());
await client("missing").catch((error) => console.log(error.name, error.response.statusCode));
await client("silent", { timeout: { response: 50 } }).catch((error) => console.log(error.code, error.message));
server.closeAllConnections();
server.close();
