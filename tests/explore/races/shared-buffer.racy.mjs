// A server collects lines from all of its clients in one variable.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const lines = [];
let pending = "";
const server = net.createServer((socket) => {
  socket.setEncoding("utf8").on("data", (text) => {
    const parts = (pending + text).split("\n");
    pending = parts.pop();
    lines.push(...parts);
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");

const report = (line) => once(net.connect(server.address().port, "127.0.0.1").end(line).resume(), "close");
await Promise.all([report("cpu=12\n"), sleep(45).then(() => report("disk=80\n"))]);
assert.deepEqual(lines.sort(), ["cpu=12", "disk=80"]);
server.close();
