// A worker streams progress records as lines of JSON, and a dashboard collects them.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const worker = net.createServer({ noDelay: true }, async (socket) => {
  for (const percent of [25, 50, 100]) {
    await sleep(60);
    socket.write(`${JSON.stringify({ job: "resize", percent })}\n`);
  }
  socket.end();
});
await once(worker.listen(0, "127.0.0.1"), "listening");

const progress = [];
let pending = "";
const dashboard = net.connect(worker.address().port, "127.0.0.1").setEncoding("utf8");
dashboard.on("data", (text) => {
  pending += text;
  if (!pending.endsWith("\n")) return;
  progress.push(JSON.parse(pending).percent);
  pending = "";
});
await once(dashboard, "close");

assert.deepEqual(progress, [25, 50, 100]);
worker.close();
