// The ways in which packages extend, patch and borrow these classes.
const diagnostics = require("node:diagnostics_channel");
const events = require("node:events");
const http = require("node:http");
const net = require("node:net");
const { Writable } = require("node:stream");
const { inherits } = require("node:util");

function Injected(request) {
  http.ServerResponse.call(this, request);
  const write = (chunk, _encoding, done) => done(console.log("injected:", JSON.stringify(String(chunk))));
  this.sendDate = false;
  this.assignSocket(new Writable({ write }));
}
inherits(Injected, http.ServerResponse);

class Request extends http.IncomingMessage {
  get agentName() {
    return this.headers["user-agent"];
  }
}

class Tunnelling extends http.Agent {
  createSocket(request, options, callback) {
    setImmediate(() => super.createSocket(request, options, callback));
  }
  createConnection({ port }, callback) {
    const socket = net.connect(port, "127.0.0.1", () => callback(null, socket));
  }
}

async function main() {
  const injected = new Injected({ method: "GET", httpVersionMajor: 1, httpVersionMinor: 1 });
  await events.once(injected.end("a"), "finish");

  const bare = Object.create(http.IncomingMessage.prototype);
  bare.headers = { a: "1" };
  console.log(bare.headers, Object.create(http.IncomingMessage.prototype).headers);
  console.log(http.Agent() instanceof http.Agent, http.Server() instanceof net.Server, http.ServerResponse.name);
  console.log(
    ["setHeader", "write", "end"].filter((name) => Object.keys(http.OutgoingMessage.prototype).includes(name)),
  );

  const published = [];
  for (const name of ["client.request.created", "client.request.start", "client.response.finish"]) {
    diagnostics.subscribe(`http.${name}`, () => published.push(name));
  }
  for (const name of ["server.request.start", "server.response.created", "server.response.finish"]) {
    diagnostics.subscribe(`http.${name}`, () => published.push(name));
  }

  events.captureRejections = true;
  const server = http.createServer({ IncomingMessage: Request }, async (request, response) => {
    if (request.url === "/fails") throw new Error("secret");
    const { writeHead } = response;
    response.writeHead = (...args) => writeHead.apply(response.setHeader("X-Agent", request.agentName), args);
    response.end();
  });
  events.captureRejections = false;
  await events.once(server.listen(0, "127.0.0.1"), "listening");

  http.globalAgent = new Tunnelling();
  for (const path of ["/", "/fails"]) {
    const request = http.get({
      host: "nowhere.invalid",
      port: server.address().port,
      path,
      headers: { "User-Agent": "u" },
    });
    const [response] = await events.once(request, "response");
    console.log(
      response.statusCode,
      response.headers["x-agent"],
      String(await response.toArray()),
      published.splice(0),
    );
  }
  await server[Symbol.asyncDispose]();
}
main();
