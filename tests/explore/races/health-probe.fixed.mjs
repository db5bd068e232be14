// Probes a TCP service and reports to a callback whether it is up or too slow.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";

const service = net.createServer((socket) => {
  socket.on("data", (chunk) => chunk.includes("\n") && socket.write("PONG\n"));
  socket.on("error", () => {}); // A probe may hang up at any time.
});
await once(service.listen(0, "127.0.0.1"), "listening");

function probe(port, callback) {
  const socket = net.connect(port, "127.0.0.1", () => socket.write("PING\n"));
  const timer = setTimeout(() => {
    socket.destroy();
    callback("slow");
  }, 75);
  let reply = "";
  socket.setEncoding("utf8").on("data", (text) => {
    reply += text;
    if (reply !== "PONG\n") return;
    clearTimeout(timer);
    socket.end();
    callback("up");
  });
  return socket.on("close", () => clearTimeout(timer));
}

const verdicts = [];
await once(
  probe(service.address().port, (verdict) => verdicts.push(verdict)),
  "close",
);

assert.equal(verdicts.length, 1, `one probe gives one verdict, got: ${verdicts}`);
service.close();
