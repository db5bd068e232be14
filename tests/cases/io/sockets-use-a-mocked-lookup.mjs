import dgram from "node:dgram";
import dns from "node:dns";
import { once } from "node:events";
import http from "node:http";

// Only the mock says that localhost is 127.0.0.2.
const asked = [];
const real = dns.lookup;
dns.lookup = (name, options, callback) => {
  if (name !== "localhost") return real(name, options, callback);
  asked.push(name);
  const address = "127.0.0.2";
  process.nextTick(callback, null, options.all ? [{ address, family: 4 }] : address, 4);
};

const server = http.createServer((request, response) => response.end(request.socket.localAddress));
await once(server.listen(0, "localhost"), "listening");
const url = `http://localhost:${server.address().port}/`;
console.log("fetch", await (await fetch(url)).text());
const [response] = await once(http.get(url), "response");
console.log("http", String((await response.toArray())[0]));
server.close();

const socket = dgram.createSocket("udp4").bind(0, "localhost");
await once(socket, "listening");
console.log("udp", socket.address().address, asked.length);
socket.close();
