// flags: --clock virtual
// A timeout signal given to fetch() also stops a stalled body, with a TimeoutError, and frees the connection.
import { once } from "node:events";
import http from "node:http";

setTimeout(() => {
  console.log("still held");
  process.exit(1);
}, 3000).unref();

const hungUp = Promise.withResolvers();
const server = http.createServer((_request, response) => {
  response.on("close", () => hungUp.resolve(response.writableEnded)).write("the first half");
});
await once(server.listen(0, "127.0.0.1"), "listening");

const response = await fetch(`http://127.0.0.1:${server.address().port}/`, { signal: AbortSignal.timeout(900) });
console.log("status", response.status);
await response.text().catch((error) => console.log(error.name, error instanceof DOMException));
console.log("server had finished", await hungUp.promise);
server.close();
server.closeAllConnections();
