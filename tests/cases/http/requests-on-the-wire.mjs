// The exact bytes of a request, for each way of making one.
import http from "node:http";
import { Duplex } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { shown } from "./support/peers.mjs";

async function show(name, args, send = (request) => request.end()) {
  const sent = [];
  const write = (chunk, _encoding, done) => done(void sent.push(chunk.toString("latin1")));
  const agent = new http.Agent({ keepAlive: true });
  agent.createConnection = () => new Duplex({ read() {}, write });
  const request = http.request(...args.slice(0, -1), { agent, ...args.at(-1) });
  await send(request);
  await setImmediate();
  console.log(`${name}:`, shown(sent.join("")));
}

await show("defaults", [{}]);
await show("url", ["http://us%20er:pw@example.test:81/a b?c=d#e", {}]);
await show("options win", [new URL("http://[::1]/a"), { path: "/b", method: "delete" }]);
await show("IPv6", [{ host: "::1", port: 81 }]);
await show("body", [{ method: "POST" }], (request) => request.end("héllo"));
await show("no body", [{ method: "PUT" }]);
await show("GET with a body", [{}], (request) => request.end("a"));
await show("chunks", [{ method: "POST" }], async (request) => {
  request.write("a");
  request.write("b");
  await setImmediate();
  request.write("c");
  request.addTrailers([["Sum", "1"]]);
  request.end("d");
});
await show("cookies", [{ headers: { Cookie: ["a=1", "b=2"], Accept: ["x", "y"], host: "other" } }]);
await show("list", [{ headers: ["A", "1", "a", "2"] }]);
await show("no defaults", [{ method: "POST", setDefaultHeaders: false }]);
await show("expect goes at once", [{ method: "POST", headers: { Expect: "100-continue" } }], () => {});
await show("flushed", [{ method: "POST" }], (request) => request.flushHeaders());
await show("CONNECT", [{ method: "CONNECT", path: "target.test:443" }]);
