// A pool of one frees its slot on a timeout, and again if the reply then comes while it retries.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const server = net.createServer((socket) => {
  socket.on("error", () => {}).once("data", () => setTimeout(() => socket.end("+"), 10));
});
await once(server.listen(0, "127.0.0.1"), "listening");

let free = 1;
const sockets = [];
function query() {
  free--;
  const socket = net.connect(server.address().port, "127.0.0.1");
  sockets.push(once(socket, "close"));
  socket.write("?");
  return new Promise((resolve) => {
    let isOver = false;
    const finish = (hasReply) => {
      if (!isOver) free++;
      isOver = true;
      resolve(hasReply);
    };
    const timer = setTimeout(finish, 60, false);
    socket.once("data", () => {
      clearTimeout(timer);
      finish(true);
    });
  });
}

while (!(await query())) await sleep(70);
await Promise.all(sockets);
assert.equal(free, 1);
server.close();
