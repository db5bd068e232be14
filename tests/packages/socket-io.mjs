// socket.io: polling, the upgrade to WebSocket, acknowledgements with a time-out, rooms and reconnection.
import { once } from "node:events";
import { createServer } from "node:http";
import { Server } from "socket.io";
import { io } from "socket.io-client";

const server = createServer();
const sockets = new Server(server);
sockets.on("connection", (socket) => {
  socket.join("room");
  socket.on("reverse", (bytes, answer) => answer(bytes.reverse()));
  socket.on("drop", () => socket.conn.close());
});
await once(server.listen(0, "127.0.0.1"), "listening");

const client = io(`http://127.0.0.1:${server.address().port}`, { reconnectionDelay: 10 });
const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
console.log("first:", client.io.engine.transport.name);
console.log("then:", (await next(client.io.engine, "upgrade")).name);
console.log(await client.emitWithAck("reverse", Buffer.from([1, 2, 3])));
await client
  .timeout(50)
  .emitWithAck("ignored")
  .catch((error) => console.log(error.message));
sockets.to("room").emit("news", "to the room");
console.log(await next(client, "news"));
client.emit("drop");
console.log(await next(client, "disconnect"));
await next(client.io, "reconnect");
console.log("reconnected");
await next(client.io.engine, "upgrade");
client.close();
await sockets.close();
