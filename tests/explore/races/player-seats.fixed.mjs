// A game server gives out seats in the order in which players connect.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";

const seats = [];
const server = net.createServer((socket) => {
  const seat = seats.push(null) - 1;
  socket.once("data", ([player]) => {
    seats[seat] = player;
    socket.end();
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");

function enter(player) {
  const socket = net.connect(server.address().port, "127.0.0.1").resume();
  socket.write(Buffer.of(player));
  return once(socket, "close");
}
await enter(1);
await enter(2);
assert.deepEqual(seats, [1, 2]);
server.close();
