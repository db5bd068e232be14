// flags: --clock virtual
// fetch and WebSocket over TLS. On Node the last line differs, since its time-outs are only good to a second.
import { createHash } from "node:crypto";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { brotliCompressSync } from "node:zlib";
import { describe, show } from "../../cases/fetch/support/servers.mjs";
import { ca, identity, withServer } from "./support/peers.mjs";

tls.setDefaultCACertificates([ca]);

function answer({ socket, headers }, response) {
  const facts = [socket.servername, socket.alpnProtocol, headers["accept-encoding"].includes("br")];
  response.setHeader("content-encoding", "br").end(brotliCompressSync(facts.join(" ")));
}

/** The first frame shares a record with the end of the head. */
function greet({ headers }, socket) {
  const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash("sha1").update(key).digest("base64");
  const head = `HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`;
  socket.write(`${head}\x81\x05hello`, "latin1");
  socket.once("data", () => socket.end("\x88\x02\x03\xe8", "latin1"));
}

for (const name of ["server", "expired", "self-signed", "stranger", "elsewhere"]) {
  await withServer(https.createServer(identity(name), answer).on("upgrade", greet), async ({ port }) => {
    for (const host of ["localhost", "127.0.0.1"]) {
      const ask = fetch(`https://${host}:${port}`).then((response) => response.text());
      console.log(name, host, await ask.catch(({ message, cause }) => `${message} ${cause.code}`));
    }
    const socket = new WebSocket(`wss://localhost:${port}`);
    socket.onmessage = ({ data }) => socket.close(1000, console.log(name, data));
    console.log(name, (await new Promise((resolve) => socket.addEventListener("close", resolve))).code);
  });
}

await withServer(
  net.createServer((socket) => socket.resume()),
  async ({ port }) => {
    const start = Date.now();
    await show("no handshake", () =>
      fetch(`https://127.0.0.1:${port}`).catch((error) => `${describe(error)} after ${Date.now() - start} ms`),
    );
  },
);
