// flags: --clock virtual --epoch 2200-01-01
// Not on Node: hours pass in a moment, at exact times, and the certificates are good though their dates are long past.
import { once } from "node:events";
import https from "node:https";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import tls from "node:tls";
import { ca, closed, identity, textOf, withServer } from "./support/peers.mjs";

for (const name of ["setTimeout", "setInterval", "clearTimeout", "setImmediate"]) globalThis[name] = undefined;

const HOUR = 3_600_000;
const own = identity("server");
const silent = () => {};
const quick = (_, response) => response.end();

async function timed(name, server, act) {
  await withServer(typeof server === "function" ? https.createServer(own, server) : server, async (address, made) => {
    const start = performance.now();
    const result = await act({ ...address, ca }, made);
    console.log(`${name}: ${performance.now() - start} ms ${result ?? ""}`.trim());
  });
}

async function statusLine(address, text) {
  const socket = tls.connect(address);
  socket.write(text);
  return (await textOf(socket)).split("\r\n")[0];
}

async function ask(options) {
  const [response] = await once(https.get(options), "response");
  return textOf(response);
}

async function failedHandshake(socket, server, event) {
  const [[error]] = await Promise.all([once(server, event), closed(socket.on("error", silent).resume())]);
  return error.code;
}

await timed("a client that never says hello", silent, (address, server) =>
  failedHandshake(net.connect(address), server, "clientError"),
);
await timed("a hello that drips", tls.createServer({ ...own, handshakeTimeout: 9500 }), (address, server) => {
  const socket = net.connect(address);
  socket.write(Buffer.from("1603010400", "hex"));
  (async () => {
    for (; socket.writable; await sleep(700)) socket.write("\x01");
  })();
  return failedHandshake(socket, server, "tlsClientError");
});
await timed("an SNICallback that never answers", tls.createServer({ SNICallback: silent }), (address, server) =>
  failedHandshake(tls.connect({ ...address, servername: "localhost" }), server, "tlsClientError"),
);
await timed(
  "a server that never says hello",
  net.createServer((socket) => socket.resume()),
  async (address) => {
    const socket = tls.connect({ ...address, timeout: HOUR });
    await once(socket, "timeout");
    socket.destroy();
  },
);
await timed(
  "traffic puts off an idle time-out",
  tls.createServer(own, (socket) => socket.setTimeout(HOUR, () => socket.end()).resume()),
  async (address) => {
    const socket = tls.connect(address).resume();
    for (let count = 0; count < 5; count++) await sleep(HOUR - 1).then(() => socket.write("still here"));
    await closed(socket);
  },
);
await timed("half a head", silent, (address) => statusLine(address, "GET / HT"));
await timed("half a body", silent, (address) =>
  statusLine(address, "PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\na"),
);
await timed("an idle connection", quick, (address) => statusLine(address, "GET / HTTP/1.1\r\nHost: h\r\n\r\n"));
await timed("a slow handler", (_, response) => sleep(3 * HOUR).then(() => response.end("late")), ask);
await timed(
  "a large body beats a deadline of 1 ms",
  (_, response) => response.end(Buffer.alloc(4e6)),
  async (address) => {
    return (await ask({ ...address, signal: AbortSignal.timeout(1) })).length;
  },
);
await timed("the request's timeout", silent, async (address) => {
  await once(https.get({ ...address, timeout: 42_000 }).on("error", silent), "timeout");
});
await timed("a signal", silent, async (address) => {
  const [error] = await once(https.get({ ...address, signal: AbortSignal.timeout(HOUR) }), "error");
  return error.cause.name;
});
await timed("the agent drops a socket before the server would", quick, async (address, server) => {
  const [[socket]] = await Promise.all([once(server, "secureConnection"), ask(address)]);
  await closed(socket);
});
await timed("ten minutes of reuse", quick, async (address, server) => {
  let connections = 0;
  server.on("secureConnection", () => connections++);
  for (let count = 0; count < 200; count++) await ask(address).then(() => sleep(3000));
  return `${connections} connection`;
});
await timed(
  "a peer that does not read",
  (_, response) => response.setTimeout(HOUR, () => response.destroy()).end(Buffer.alloc(2e7)),
  async (address, server) => {
    https.get(address, (response) => response.on("error", silent));
    const [, response] = await once(server, "request");
    await closed(response);
    https.globalAgent.destroy();
  },
);
