// A request that two readers could frame differently, or whose head is too large, never reaches the handler.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";

const server = createServer((_request, response) => response.end(console.log("handled"))).listen(0, "127.0.0.1");
await once(server, "listening");
for (const head of [
  "Content-Length: 3\r\nTransfer-Encoding: chunked",
  "Content-Length: 3\r\nContent-Length: 4",
  "Content-Length : 3",
  "X-Note: a\nContent-Length: 3",
  `X-Note: ${"a".repeat(20_000)}`,
]) {
  const socket = connect(server.address().port, "127.0.0.1");
  socket.write(`POST / HTTP/1.1\r\nHost: test\r\n${head}\r\n\r\nabc`);
  const [reply] = await once(socket, "data");
  console.log(String(reply).split("\r\n")[0]);
  socket.destroy();
}
server.close();
