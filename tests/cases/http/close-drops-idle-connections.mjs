// flags: --clock virtual
// server.close() ends an idle keep-alive connection at once, and lets a request under way finish.
import { once } from "node:events";
import http from "node:http";

setTimeout(() => {
  console.log("still held");
  process.exit(1);
}, 4500).unref();

const server = http.createServer((request, response) => {
  if (request.url === "/quick") return response.end("quick");
  response.setHeader("Connection", "close");
  setTimeout(() => response.end("slow"), 200);
});
await once(server.listen(0, "127.0.0.1"), "listening");

async function get(path) {
  const agent = new http.Agent({ keepAlive: true });
  const [response] = await once(http.get({ host: "127.0.0.1", port: server.address().port, path, agent }), "response");
  const { socket } = response;
  return { socket, body: (await response.toArray()).join("") };
}
const idle = await get("/quick");
idle.socket.on("close", () => console.log("idle connection closed"));
const busy = get("/slow");
await once(server, "request");
const closed = new Promise((resolve) => server.close(resolve));
console.log("answer", (await busy).body);
await closed;
console.log("server closed");
