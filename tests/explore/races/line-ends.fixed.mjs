// Splits a reply into lines, whichever way they end.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";

const server = net.createServer((socket) => socket.end("250-mail.example\r\n250-PIPELINING\r\n250 OK\r\n"));
await once(server.listen(0, "127.0.0.1"), "listening");

const lines = [];
let pending = "";
for await (const text of net.connect(server.address().port, "127.0.0.1").setEncoding("utf8")) {
  const parts = (pending + text).split(/\r?\n/);
  pending = parts.pop();
  lines.push(...parts);
}
assert.deepEqual(lines, ["250-mail.example", "250-PIPELINING", "250 OK"]);
server.close();
