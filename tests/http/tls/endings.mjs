import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { ca, closed, identity, listening, record, scripted, textOf, withServer } from "./support/peers.mjs";

async function story(name, server, use) {
  await withServer(server, async (address) => {
    const log = [];
    const client = record(log, "", tls.connect({ ...address, ca }), "secureConnect end close");
    client.on("error", (error) => log.push(error.code));
    use?.(client, log);
    await closed(client.on("data", (bytes) => log.push(`${bytes}`)));
    console.log(`${name}: ${log.join(" ")}`);
  });
}

const secure = (onSocket, options) =>
  tls.createServer({ ...identity("server"), ...options }, (socket) => onSocket(socket.on("error", () => {})));

await story("hung up on", scripted(""));
await story("no certificate", tls.createServer());
await story("not TLS", scripted("HTTP/1.1 400 Bad Request\r\n\r\n"));
await story(
  "ended",
  secure((socket) => socket.end("bye")),
);
await story(
  "half open",
  secure((socket) => socket.resume().on("end", () => setTimeout(() => socket.end("late"), 5)), { allowHalfOpen: true }),
  (client) => client.end("first"),
);
await story(
  "destroyed",
  secure((socket) => socket.on("data", () => socket.destroy())),
  (client) => client.write("go"),
);
let below;
const tampering = secure((socket) =>
  socket.on("data", () => below.write(Buffer.from(`1703030020${"00".repeat(32)}`, "hex"))),
);
await story(
  "tampered with",
  tampering.on("connection", (socket) => (below = socket.on("error", () => {}))),
  (client) => client.on("error", () => client.destroy()).write("go"),
);

const gone = net.createServer();
const address = await listening(gone);
gone.close();
for (const place of [() => address, () => ({ socket: net.connect(address) })]) {
  const log = [];
  await closed(record(log, "", tls.connect({ ...place(), ca }), "close").on("error", (error) => log.push(error.code)));
  console.log("refused:", ...log);
}
console.log((await once(tls.connect({ ...address, ca, signal: AbortSignal.abort() }), "error"))[0].code);

await withServer(http.createServer(), async (plain) => {
  const [error] = await once(https.get({ ...plain, ca }), "error");
  console.log("https to http:", error.code, error.syscall, error.message.includes("wrong version number"));
});
const server = https.createServer(identity("server")).on("clientError", (_, socket) => socket.destroy());
await withServer(server, async (its) => {
  const [[clientError], [error]] = await Promise.all([once(server, "clientError"), once(http.get(its), "error")]);
  console.log("http to https:", error.code, clientError.code, clientError.library, clientError.reason);
});

// What was sent stays to be read, however late.
await withServer(
  secure((socket) => socket.end("kept")),
  async (its) => {
    const client = tls.connect({ ...its, ca });
    await once(client, "secureConnect");
    await new Promise((resolve) => setTimeout(resolve, 20));
    console.log(await textOf(client));
  },
);

// A failed write is the TLS socket's error, and not that of the socket below it.
const resetting = secure((socket) => socket.once("data", () => below.resetAndDestroy()));
await withServer(
  resetting.on("connection", (socket) => (below = socket)),
  async (its) => {
    const log = [];
    const client = tls.connect({ socket: record(log, "below", net.connect(its), "error"), ca });
    client.on("error", () => log.push("error")).write(Buffer.alloc(2e7), (error) => log.push(`written: ${!error}`));
    await closed(client);
    console.log(...log.sort());
  },
);
