// flags: --clock virtual --explain --fail-on-dropped --until 2s
// A request is named at its own line, though its socket was opened for another, and without its secrets.
import { once } from "node:events";
import http from "node:http";

const server = http.createServer((request, response) => request.url === "/first" && response.end());
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `127.0.0.1:${server.address().port}`;
const [first] = await once(http.get(`http://${origin}/first`), "response");
await once(first.resume(), "close");
await new Promise(setImmediate);
const url = `http://ada:hunter2@${origin}/slow?token=t0ps3cret`;
const second = http.request(url, { method: "PUT" }).end();
console.log(second.reusedSocket);
