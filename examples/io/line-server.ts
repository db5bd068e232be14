// A server that answers each line in capitals. It has a heartbeat, hangs up on idle clients, and shuts down gracefully.
//
//     tickloop examples/io/line-server.ts [PORT] [IDLE_MS] [HEARTBEAT_MS]
import { type AddressInfo, createServer, type Socket } from "node:net";

const [port = 7000, idleMs = 30_000, heartbeatMs = 5000] = process.argv.slice(2).map(Number);
const GRACE_MS = 2000;
const LONGEST_LINE = 64 * 1024;
const clients = new Set<Socket>();

function hangUp(socket: Socket, reason: string): void {
  if (socket.writable) socket.end(`bye: ${reason}\n`);
  // A client that does not hang up in turn is cut off. The socket holds the loop, so its deadline need not.
  setTimeout(() => socket.destroy(), GRACE_MS).unref();
}

function answerLines(socket: Socket): void {
  let unfinished = "";
  socket.on("drain", () => socket.resume());
  socket.setEncoding("utf8").on("data", (text: string) => {
    if (!socket.writable) return;
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // Stop reading from a client that is not reading its answers.
      if (!socket.write(`${line.toUpperCase()}\n`)) socket.pause();
    }
    if (unfinished.length > LONGEST_LINE) hangUp(socket, "line too long");
  });
}

const server = createServer((socket) => {
  clients.add(socket);
  socket.on("close", () => clients.delete(socket));
  socket.on("error", (error: Error) => console.log(`client failed: ${error.message}`));
  socket.setTimeout(idleMs, () => hangUp(socket, "idle"));
  answerLines(socket);
});
server.listen(port, "127.0.0.1", () => console.log(`listening on ${(server.address() as AddressInfo).port}`));

// It ticks for as long as the server or a client holds the loop, and needs no clearing.
setInterval(() => console.log(`heartbeat: ${clients.size} connected`), heartbeatMs).unref();

function shutDown(): void {
  // With no listener left, a second signal ends the process at once.
  process.off("SIGINT", shutDown).off("SIGTERM", shutDown);
  server.close(() => console.log("closed"));
  for (const socket of clients) hangUp(socket, "shutting down");
}
process.on("SIGINT", shutDown).on("SIGTERM", shutDown);
