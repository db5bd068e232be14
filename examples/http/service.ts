// A service that passes requests on to an unreliable one. It retries, has a deadline and a heartbeat, and shuts down
// gracefully. bad-day.ts tests it on the virtual clock.
//
//     tickloop examples/http/service.ts UPSTREAM_URL [PORT]
import { once } from "node:events";
import { createServer, get, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 1000;
const DEADLINE_MS = 30_000;
const HEARTBEAT_MS = 3_600_000;
const GRACE_MS = 10_000;

async function ask(url: string, signal: AbortSignal): Promise<string> {
  const [response] = (await once(get(url, { signal }), "response")) as [IncomingMessage];
  // A body that nobody read would keep its socket, and so the process, alive.
  const body = await text(response);
  if (response.statusCode !== 200) throw new Error(`status ${response.statusCode}`);
  return body;
}

async function askUntilAnswered(url: string, signal: AbortSignal): Promise<string> {
  for (let pause = FIRST_PAUSE_MS; ; pause *= 2) {
    try {
      return await ask(url, signal);
    } catch {
      // Once the signal has aborted, this throws and ends the loop.
      await sleep(pause, undefined, { signal });
    }
  }
}

export function createService(upstream: string, log: (line: string) => void): Server {
  let served = 0;
  const server = createServer(async (request, response) => {
    const clientLeft = new AbortController();
    response.on("close", () => clientLeft.abort());
    // One deadline covers every attempt and every pause.
    const signal = AbortSignal.any([AbortSignal.timeout(DEADLINE_MS), clientLeft.signal]);
    const body = await askUntilAnswered(`${upstream}/${request.url?.slice(1)}`, signal).catch(() => undefined);
    // A connection that was kept alive would delay the shutdown.
    if (!server.listening) response.setHeader("Connection", "close");
    response.writeHead(body === undefined ? 504 : 200).end(body ?? "no answer in time");
    served++;
  });
  // It ticks for as long as the server holds the loop, and needs no clearing.
  setInterval(() => log(`heartbeat: ${served} served`), HEARTBEAT_MS).unref();
  return server;
}

export function shutDown(server: Server): void {
  // Idle connections close now. Those with a request get some time, which need not pass if they finish sooner.
  server.close();
  setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
}

if (import.meta.main) {
  const [upstream, port = 8080] = process.argv.slice(2);
  const server = createService(upstream, console.log);
  server.listen(Number(port), "127.0.0.1", () => console.log(`listening on ${(server.address() as AddressInfo).port}`));
  process.once("SIGTERM", () => shutDown(server));
}
