// Reads messages that each begin with their length in four bytes.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";

const messages = [];
const server = net.createServer((socket) => {
  let pending = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length > 0 && pending.length >= 4 + pending.readUInt32BE(0)) {
      const end = 4 + pending.readUInt32BE(0);
      messages.push(pending.subarray(4, end).toString());
      pending = pending.subarray(end);
    }
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");

const client = net.connect(server.address().port, "127.0.0.1");
for (const text of ["reserve 3", "confirm"])
  client.write(Buffer.concat([Buffer.of(0, 0, 0, text.length), Buffer.from(text)]));
await once(client.end().resume(), "close");
assert.deepEqual(messages, ["reserve 3", "confirm"]);
server.close();
