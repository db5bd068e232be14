// Both ways of inheriting work.
const { EventEmitter } = require("node:events");
const net = require("node:net");
const { Duplex } = require("node:stream");
const { inherits } = require("node:util");
const { listening } = require("./support.cjs");

function OldSocket() {
  net.Socket.call(this);
}
inherits(OldSocket, net.Socket);
class NewSocket extends net.Socket {}

listening((socket) => socket.end("hello")).then(async ({ server, port }) => {
  console.log(server instanceof net.Server, server instanceof EventEmitter, server.constructor === net.Server);
  for (const socket of [new OldSocket(), new NewSocket(), net.Socket()]) {
    const reply = await socket.setNoDelay().setKeepAlive(true, 5000).connect(port, "127.0.0.1").toArray();
    console.log(socket.constructor.name, socket instanceof net.Socket, socket instanceof Duplex, String(reply));
  }
  server.close();
});
