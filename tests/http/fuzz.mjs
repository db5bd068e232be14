// Gives the server, the client, fetch and a TLS server damaged messages, cut at random:   fuzz.mjs SEED ROUNDS
//
// Nothing may throw or hang, and where the pieces fall must not change what is understood.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { Duplex } from "node:stream";
import tls from "node:tls";
import { ca, closed, identity } from "./tls/support/peers.mjs";

let [state, rounds] = process.argv.slice(2).map(Number);

function below(limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

const pick = (list) => list[below(list.length)];
const CHUNKS = "Transfer-Encoding: chunked\r\n\r\n3;a=b\r\nabc\r\n1\r\nd\r\n0\r\nSum: 4\r\n\r\n";
const REQUESTS = [
  "GET /a?b HTTP/1.1\r\nHost: h\r\nCookie: a\r\nCookie: b\r\n\r\n",
  "POST / HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: 5\r\n\r\nhello",
  `PUT / HTTP/1.1\r\nHost: h\r\n${CHUNKS}`,
  "HEAD / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
  "GET / HTTP/1.1\r\nHost: h\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n",
];
const RESPONSES = [
  "HTTP/1.1 200 OK\r\nSet-Cookie: a\r\nContent-Length: 5\r\n\r\nhello",
  `HTTP/1.1 103 Hints\r\nLink: a\r\n\r\nHTTP/1.1 200 OK\r\n${CHUNKS}`,
  "HTTP/1.0 200 OK\r\n\r\nuntil the end",
  "HTTP/1.1 304 Same\r\nContent-Length: 5\r\n\r\n",
  "HTTP/1.1 101 Other\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n",
];
const SPLINTERS = [
  "\r",
  "\n",
  "\r\n",
  " ",
  "\t",
  ":",
  "\0",
  "\xff",
  "0",
  "f",
  "-1",
  "Content-Length: 2\r\n",
  "__proto__: a\r\n",
];

function damaged(text) {
  let result = text;
  for (let count = below(3); count > 0; count--) {
    const at = below(result.length);
    result = result.slice(0, at) + pick([...SPLINTERS, "", ""]) + result.slice(at + below(3));
  }
  return Buffer.from(result, "latin1");
}

const settle = () => new Promise(setImmediate);

/** A connection whose peer sends the bytes, at most `most` at a time, and then ends. */
function peer(bytes, most, onWrite) {
  const stream = new Duplex({
    read() {},
    write(chunk, _, done) {
      onWrite?.(chunk);
      done();
    },
  });
  (async () => {
    for (let at = 0; at < bytes.length; ) {
      await settle();
      const size = most === Infinity ? bytes.length : 1 + below(most);
      stream.push(bytes.subarray(at, at + size));
      at += size;
    }
    await settle();
    stream.push(null);
  })();
  return stream;
}

function collect(message, messages) {
  const entry = { message, body: "" };
  message.on("data", (bytes) => (entry.body += bytes.toString("latin1"))).on("error", () => {});
  messages.push(entry);
}

/** The messages that arrived whole. */
function understood(messages) {
  const whole = messages.filter(({ message }) => message.complete);
  return whole.map(({ message: { method, url, statusCode, rawHeaders, rawTrailers }, body }) => ({
    method,
    url,
    statusCode,
    rawHeaders,
    rawTrailers,
    body,
  }));
}

async function serve(bytes, most) {
  const messages = [];
  const server = http.createServer({ requireHostHeader: false }, (request) => collect(request, messages));
  server.on("checkExpectation", (request) => collect(request, messages));
  const stream = peer(bytes, most);
  server.emit("connection", stream);
  await closed(stream);
  return understood(messages);
}

async function ask(bytes, most) {
  const messages = [];
  const request = http.get({ createConnection: () => peer(bytes, most) }, (response) => collect(response, messages));
  await closed(request.on("error", () => {}));
  return understood(messages);
}

/** fetch opens its own sockets, so its peer is a real one. */
const origin = net.createServer({ noDelay: true }).listen(0, "127.0.0.1").unref();
await once(origin, "listening");

async function askByFetch(bytes, most) {
  const read = async (response) => [[response.status, [...response.headers], await response.text()]];
  const outcome = fetch(`http://127.0.0.1:${origin.address().port}`).then(read);
  const settled = outcome.catch((error) => {
    assert.match(error.message, /^(fetch failed|terminated)$/);
    return [];
  });
  const [socket] = await once(origin, "connection");
  await once(
    socket.on("error", () => {}),
    "data",
  );
  // It is read to its end even if fetch hangs up, so that the random numbers do not depend on when.
  const pieces = peer(bytes, most).on("data", (piece) => socket.write(piece));
  await once(pieces, "end");
  if (!socket.closed) await closed(socket.end());
  return settled;
}

let hello;
const greeter = tls.connect({
  socket: peer([], 1, (bytes) => (hello ??= bytes)),
  ca,
  servername: "localhost",
  ALPNProtocols: ["a"],
});
await closed(greeter.on("error", () => {}));
const secure = tls.createServer({ ...identity("server"), ALPNProtocols: ["a"] }, () =>
  assert.fail("a handshake finished"),
);
let refusals = 0;
secure.on("tlsClientError", () => refusals++);

const counts = { whole: 0, broken: 0 };
for (let round = 0; round < rounds; round++) {
  const requests = damaged(pick(REQUESTS) + pick(REQUESTS));
  for (const [read, bytes] of [
    [serve, requests],
    [ask, damaged(pick(RESPONSES))],
    [askByFetch, damaged(pick(RESPONSES))],
  ]) {
    const atOnce = await read(bytes, Infinity);
    assert.deepEqual(await read(bytes, pick([3, 20])), atOnce, JSON.stringify(bytes.toString("latin1")));
    counts[atOnce.length > 0 ? "whole" : "broken"]++;
  }
  const bytes = Buffer.from(hello);
  bytes[below(bytes.length)] = below(256);
  const stream = peer(bytes, 200);
  secure.emit("connection", stream);
  await closed(stream);
}
await settle();
assert.equal(refusals, rounds);
console.log(JSON.stringify(counts));
