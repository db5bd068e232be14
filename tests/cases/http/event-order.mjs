// The events of each side, when all goes well and when it does not.
import { once } from "node:events";
import http from "node:http";
import { setTimeout } from "node:timers/promises";
import { closed, listening, record, scripted, withServer } from "./support/peers.mjs";

const INCOMING = "end aborted error close";
const OUTGOING = "prefinish finish error close";

async function show(name, respond, act = (request) => request.end(), options = {}) {
  const [client, server, waits] = [[], [], []];
  function onRequest(req, res) {
    record(server, "req", req, INCOMING);
    record(server, "res", res, OUTGOING);
    req.signal.onabort = () => server.push("signal");
    waits.push(closed(req), closed(res));
    respond(req, res, server);
  }
  await withServer(onRequest, async (address, listener) => {
    const agent = new http.Agent({ keepAlive: true });
    const request = http.request({ ...address, agent, ...options });
    record(client, "req", request, `socket continue response timeout abort ${OUTGOING}`);
    request.on("response", (response) => record(client, "res", response, INCOMING).resume());
    const over = closed(request);
    await act(request, listener);
    await over;
    await Promise.all(waits);
    await setTimeout(1);
    agent.destroy();
  });
  console.log(`${name}\n  client: ${client.join(" ")}\n  server: ${server.join(" ")}`);
}

const onceServed = (then) => async (request, server) => {
  request.end();
  await once(server, "request");
  then(request, server);
};
const POST = { method: "POST" };

await show("kept alive", (_, res) => res.end("a"));
await show("closed", (_, res) => res.end("a"), undefined, { agent: false });
await show(
  "echo",
  (req, res) => req.pipe(res),
  (request) => request.end("a"),
  POST,
);
await show(
  "continue",
  (req, res) => req.pipe(res),
  (request) => request.on("continue", () => request.end("a")),
  { ...POST, headers: { Expect: "100-continue" } },
);
await show("server hangs up", (req) => req.socket.destroy());
await show("server destroys the response", (_, res) => res.write("a", () => res.destroy(new Error("no"))));
await show("server destroys the request", (req) => req.destroy());
await show(
  "client destroys",
  () => {},
  onceServed((request) => request.destroy()),
);
await show(
  "client aborts",
  () => {},
  onceServed((request) => request.abort()),
);
await show(
  "closeAllConnections",
  () => {},
  onceServed((_, server) => server.closeAllConnections()),
);
await show(
  "destroyed at once",
  () => {},
  (request) => request.destroy(),
);
await show(
  "aborted at once",
  () => {},
  (request) => request.abort(),
);
await show("signal aborted already", () => {}, undefined, { signal: AbortSignal.abort() });
const controller = new AbortController();
await show(
  "signal",
  () => {},
  onceServed(() => controller.abort()),
  { signal: controller.signal },
);
await show(
  "client leaves mid-response",
  (_, res) => res.write("a"),
  (request) => request.end().on("response", (response) => response.destroy()),
);
await show(
  "client leaves mid-request",
  (req) => req.resume(),
  async (request, server) => {
    request.write("a");
    await once(server, "request");
    request.destroy();
  },
  POST,
);
await show(
  "time-out",
  () => {},
  onceServed((request) => request.setTimeout(5, () => request.destroy())),
);
await show("after the end", (_, res, log) => {
  res.end("a", () => log.push("ended"));
  res.write("b", (error) => log.push(error.code));
  res.end(() => log.push("ended again"));
  res.on("finish", () => res.end((error) => log.push(error.code)));
});

const gone = scripted("");
const address = await listening(gone);
await new Promise((resolve) => gone.close(resolve));
const log = [];
await closed(record(log, "req", http.get(address), `socket ${OUTGOING}`));
console.log(log.join(" ").replace(/:\d+/, ""));
