// superagent: JSON, cookies, a multipart upload, a retry and a deadline.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import superagent from "superagent";

let attempts = 0;
const routes = {
  "/echo": (request, response) => request.pipe(response.setHeader("content-type", "application/json")),
  "/login": (_, response) => response.writeHead(302, { "set-cookie": "user=ada", location: "/me" }).end(),
  "/me": (request, response) => response.end(request.headers.cookie),
  "/upload": async (request, response) => response.end(/filename="(.*)"/.exec(await text(request))[1]),
  "/flaky": (request, response) => (++attempts < 3 ? request.socket.destroy() : response.end(`attempt ${attempts}`)),
  "/endless": (_, response) => response.write("a start"),
};
const server = createServer((request, response) => routes[request.url](request, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;

console.log((await superagent.post(at("/echo")).send({ list: [1, 2] })).body);
console.log((await superagent.agent().get(at("/login"))).text);
console.log((await superagent.post(at("/upload")).attach("file", Buffer.from("text"), "notes.txt")).text);
console.log((await superagent.get(at("/flaky")).retry(2)).text);
await superagent
  .get(at("/endless"))
  .timeout({ deadline: 50 })
  .catch((error) => console.log(error.code, error.message));
server.closeAllConnections();
server.close();
