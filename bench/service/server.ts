// The process that soak.ts loads: the example service, plainly and over TLS, in front of an upstream that uses files
// and children. Every answer ends with the id in its request's path.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { createServer, globalAgent, type ServerResponse } from "node:http";
import type { AddressInfo, Server } from "node:net";
import { pipeline } from "node:stream/promises";
import { createServer as createTlsServer } from "node:tls";
import { promisify } from "node:util";
import { createService, shutDown } from "../../examples/http/service.ts";

const folder = process.argv[2];
const refusedOnce = new Set<string>();

const routes: Record<string, (response: ServerResponse, id: string) => unknown> = {
  echo: (response, id) => response.end(id),
  large: (response, id) => response.end(id.padStart(500_000)),
  silent: () => {},
  flaky(response, id) {
    if (refusedOnce.delete(id)) return response.end(id);
    refusedOnce.add(id);
    return response.destroy();
  },
  async file(response, id) {
    const file = `${folder}/${id}`;
    await writeFile(file, id.padStart(100_000));
    await pipeline(createReadStream(file), response).finally(() => rm(file));
  },
  async child(response, id) {
    response.end((await promisify(execFile)("printf", [id])).stdout);
  },
};

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

const upstream = createServer((request, response) => {
  const [, route, id] = (request.url as string).split("/");
  routes[route](response, id);
});
const service = createService(`http://127.0.0.1:${await listen(upstream)}`, console.log);
const identity = { key: readFileSync(`${folder}/key.pem`), cert: readFileSync(`${folder}/cert.pem`) };
const secure = createTlsServer(identity, (socket) => service.emit("connection", socket));

process.on("message", () => {
  service.closeIdleConnections();
  globalAgent.destroy();
});
process.on("disconnect", () => {
  secure.close();
  shutDown(service);
  upstream.close();
});
process.send?.({ plain: await listen(service), secure: await listen(secure) });
