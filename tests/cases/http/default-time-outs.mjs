// flags: --clock virtual
// Each time-out falls at its exact time on the one clock, even if the script has replaced the global timers.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, closed, exchange, withServer } from "./support/peers.mjs";

for (const name of ["setTimeout", "setInterval", "clearTimeout", "setImmediate"]) globalThis[name] = undefined;

async function timed(name, server, act) {
  await withServer(server, async (address, made) => {
    const start = performance.now();
    const result = await act(address, made);
    console.log(`${name}: ${performance.now() - start} ms`, result ?? "");
  });
}

const silent = () => {};
const quick = (_, response) => response.end();
const GET = "GET / HTTP/1.1\r\nHost: h\r\n\r\n";
const UNFINISHED = "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\na";
const often = { connectionsCheckingInterval: 1000 };

// These two are noticed at the first check after they have passed.
await timed("a silent client", silent, (address) => exchange(address, ""));
await timed("half a head", http.createServer(often), (address) => exchange(address, "GET / HT"));
await timed("half a body", silent, (address) => exchange(address, UNFINISHED));
await timed("a head that drips", http.createServer({ ...often, headersTimeout: 9500 }), async (address) => {
  const socket = net.connect(address).on("error", silent).resume();
  socket.write("GET / HTTP/1.1\r\n");
  (async () => {
    for (; socket.writable; await sleep(700)) socket.write("A: 1\r\n");
  })();
  await closed(socket);
});
await timed("an idle connection", quick, async (address) => void (await exchange(address, GET)));
await timed("server.timeout", http.createServer().setTimeout(120_000), (address) => exchange(address, GET));
await timed(
  "response.setTimeout",
  (_, response) => response.setTimeout(7000, () => response.writeHead(503).end()),
  async (address) => (await ask(address)).response.statusCode,
);
await timed(
  "a slow handler has no limit",
  (_, response) => sleep(3 * 3_600_000).then(() => response.end("late")),
  async (address) => (await ask(address)).body,
);
await timed("the request's timeout", silent, async (address) => {
  const request = http.get({ ...address, timeout: 42_000 }).on("error", silent);
  await once(request, "timeout");
});
await timed("the global agent's timeout", silent, async (address) => {
  await once(http.get(address).on("error", silent), "timeout");
});
await timed("a signal", silent, async (address) => {
  const [error] = await once(http.get({ ...address, signal: AbortSignal.timeout(3_600_000) }), "error");
  return `${error.name} ${error.cause.name}`;
});
await timed("the agent drops a socket before the server would", quick, async (address) => {
  await closed((await ask(address)).request.socket);
});
await timed("an hour of reuse", quick, async (address, server) => {
  let connections = 0;
  server.on("connection", () => connections++);
  for (let count = 0; count < 1200; count++) await ask(address).then(() => sleep(3000));
  return `${connections} connection`;
});
await timed("close() with a client that has sent nothing", silent, async (address, server) => {
  const socket = net.connect(address).resume();
  await once(server, "connection");
  server.closeIdleConnections();
  await closed(socket);
});
