// How an agent reuses, queues and drops its sockets.
import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import http from "node:http";
import { setImmediate } from "node:timers/promises";
import { ask, closed, scripted, withServer } from "./support/peers.mjs";

const count = (table) => Object.values(table).flat().length;
const census = (agent) =>
  `${count(agent.sockets)} busy, ${count(agent.freeSockets)} free, ${count(agent.requests)} queued`;
const ids = new Map();
function identify(request, response) {
  if (!ids.has(request.socket)) ids.set(request.socket, ids.size);
  response.end(`${ids.get(request.socket)}`);
}

for (const options of [
  { keepAlive: true },
  { keepAlive: true, maxSockets: 2 },
  { keepAlive: true, maxFreeSockets: 1 },
  { keepAlive: true, maxTotalSockets: 1 },
  { maxSockets: 1 },
  {},
]) {
  ids.clear();
  const agent = new http.Agent(options);
  await withServer(identify, async (address) => {
    const all = Promise.all([1, 2, 3].map(() => ask({ ...address, agent })));
    console.log(options, census(agent));
    await all;
    await setImmediate();
    const { request } = await ask({ ...address, agent });
    console.log(`  ${ids.size} connections, reused: ${request.reusedSocket}`);
    agent.destroy();
  });
}

await withServer(identify, async (address) => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const storage = new AsyncLocalStorage();
  const inContext = (name) =>
    new Promise((resolve) => {
      const onResponse = (response) => response.resume().on("end", () => resolve(storage.getStore()));
      storage.run(name, () => http.get({ ...address, agent }, onResponse));
    });
  console.log("contexts:", await Promise.all(["a", "b"].map(inContext)), await inContext("c"));

  const [first, second, third] = [1, 2, 3].map(() => http.get({ ...address, agent }, (response) => response.resume()));
  second.on("error", (error) => console.log("destroyed in the queue:", error.message)).destroy();
  await Promise.all([first, second, third].map(closed));
  await setImmediate();
  const [[socket]] = Object.values(agent.freeSockets);
  console.log(
    census(agent),
    ["data", "end", "close", "error", "timeout"].map((event) => socket.listenerCount(event) <= 1),
  );
});

const OK = "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n";
for (const hint of [1, 3, 60]) {
  await withServer(scripted(`${OK}Keep-Alive: timeout=${hint}\r\n\r\na`, true), async (address) => {
    const agent = new http.Agent({ keepAlive: true, timeout: 30_000 });
    const { request } = await ask({ ...address, agent });
    await setImmediate();
    console.log(`a hint of ${hint} s:`, request.socket.destroyed ? "dropped" : request.socket.timeout);
    agent.destroy();
  });
}

await withServer(scripted(`${OK}\r\na`, true), async (address, server) => {
  const agent = new http.Agent({ keepAlive: true });
  const [[peer], { request }] = await Promise.all([once(server, "connection"), ask({ ...address, agent })]);
  await setImmediate();
  peer.write(`${OK}\r\nb`);
  await closed(request.socket);
  console.log("after a response that nobody asked for:", census(agent));
});

await withServer(scripted(`${OK}\r\na${OK}\r\nb`, true), async (address) => {
  console.log("of two responses:", (await ask({ ...address, agent: new http.Agent({ keepAlive: true }) })).body);
});

// Neither end of an idle connection holds the loop now.
const server = http.createServer(identify).on("connection", (socket) => socket.unref());
await once(server.listen(0, "127.0.0.1"), "listening");
await ask({ host: "127.0.0.1", port: server.address().port });
server.unref();
process.on("exit", () => console.log("at exit:", census(http.globalAgent)));
