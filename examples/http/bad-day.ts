// Two hours in the life of service.ts, over real sockets.
//
//     tickloop --clock virtual examples/http/bad-day.ts
import { once } from "node:events";
import { createServer, get, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createService, shutDown } from "./service.ts";

const start = Date.now();
const log = (line: string) => console.log(`${new Date(Date.now() - start).toISOString().slice(11, 19)} ${line}`);

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

let failures = 3;
const upstream = createServer((request, response) => {
  if (request.url === "/flaky") response.writeHead(failures-- > 0 ? 503 : 200).end("recovered");
  if (request.url === "/slow") setTimeout(() => response.end("finished"), 4000);
}).unref();
const service = createService(await listen(upstream), log);
const origin = await listen(service);

async function visit(path: string): Promise<void> {
  const [response] = (await once(get(origin + path), "response")) as [IncomingMessage];
  log(`${path}: ${response.statusCode} ${await text(response)}`);
}

await visit("/flaky");
await visit("/silent");
await sleep(2 * 3_600_000);
service.once("request", () => shutDown(service));
await Promise.all([visit("/slow"), once(service, "close")]);
log("closed");
