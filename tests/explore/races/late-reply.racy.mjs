// A client gives up on a slow query, and goes on using the same connection.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";

const server = net.createServer((socket) => {
  socket.on("data", (keys) => socket.write(keys.map((key) => key + 100)));
  socket.on("error", () => {});
});
await once(server.listen(0, "127.0.0.1"), "listening");
const link = net.connect(server.address().port, "127.0.0.1");

const waiting = [];
link.on("data", (values) => {
  for (const value of values) waiting.shift()?.(value);
});
function get(key) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      waiting.shift();
      resolve("timeout");
    }, 60);
    waiting.push((value) => {
      clearTimeout(timer);
      resolve(value);
    });
    link.write(Buffer.of(key));
  });
}

for (const key of [1, 2, 3]) assert.ok([key + 100, "timeout"].includes(await get(key)), "a reply is to its own query");
link.destroy();
server.close();
