import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { duplexPair, PassThrough } from "node:stream";
import tls from "node:tls";
import { ask, ca, closed, identity, textOf, withServer } from "./support/peers.mjs";

const secureContext = tls.createSecureContext(identity("server"));
const shout = (socket) => socket.on("data", (bytes) => socket.end(`${bytes}`.toUpperCase()));
const over = (socket) => tls.connect({ socket, ca, servername: "localhost" });

async function say(socket, text) {
  socket.write(text);
  const [reply] = await Promise.all([textOf(socket), closed(socket)]);
  console.log(reply);
}

// The listeners and the encodings of the plain sockets stay, and get nothing more.
const starting = net.createServer((plain) => {
  plain.setEncoding("utf8").on("data", (line) => {
    console.log("the server read", line);
    plain.write("go ahead");
    shout(new tls.TLSSocket(plain, { isServer: true, secureContext }));
  });
});
await withServer(starting, async (address) => {
  const plain = net.connect(address).setEncoding("utf8");
  plain.on("data", (line) => console.log("the client read", line)).write("STARTTLS");
  await once(plain, "data");
  await Promise.all([say(over(plain), "after starttls"), closed(plain)]);
});

const shouting = tls.createServer(identity("server"), shout);
await withServer(shouting, async (address) => {
  await say(over(net.connect(address)), "still connecting");
  const unconnected = new net.Socket();
  const waiting = over(unconnected);
  unconnected.connect(address);
  await say(waiting, "not yet connecting");
  await say(new tls.TLSSocket(net.connect(address)), "by the constructor");

  const proxy = https.createServer(identity("server")).on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = net.connect(address);
    socket.pipe(onward).pipe(socket);
    onward.on("close", () => socket.on("error", () => {}).resume());
  });
  await withServer(proxy, async (its) => {
    const [, tunnel] = await once(
      https.request({ ...its, ca, method: "CONNECT", path: "localhost:1" }).end(),
      "connect",
    );
    await say(over(tunnel), "tls in tls");
  });
});

const [near, far] = duplexPair();
shouting.emit("connection", far);
await say(over(near), "with no socket");

const answer = (request, response) => response.end(`encrypted: ${request.socket.encrypted}`);
const servers = { plain: http.createServer(answer), secure: https.createServer(identity("server"), answer) };
const either = net.createServer((socket) => {
  socket.once("data", (first) => {
    socket.pause().unshift(first);
    servers[first[0] === 22 ? "secure" : "plain"].emit("connection", socket);
    process.nextTick(() => socket.resume());
  });
});
await withServer(either, async (address) => {
  console.log((await ask({ ...address, agent: false })).body);
  console.log((await ask({ ...address, protocol: "https:", agent: new https.Agent({ ca }) })).body);
});

// The package http2-wrapper does this as it loads.
console.log(typeof new tls.TLSSocket(new PassThrough())._handle._parentWrap.constructor);
