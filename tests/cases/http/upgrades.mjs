// An upgrade or a CONNECT hands over the socket, with the bytes that came straight after the head.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { ask, closed, exchange, textOf, withServer } from "./support/peers.mjs";

const SWITCH = "HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n";
const UPGRADE = "POST / HTTP/1.1\r\nHost: h\r\nConnection: upgrade\r\nUpgrade: echo\r\n";
const headers = { Connection: "upgrade", Upgrade: "echo" };

const shouldUpgradeCallback = (request) => request.url !== "/declined";
const server = http.createServer({ shouldUpgradeCallback }, (request, response) => response.end(`${request.upgrade}`));
server.on("connect", (request, socket) => {
  socket.write(`HTTP/1.1 200 OK\r\n\r\nto ${request.url},`);
  socket.pipe(socket);
});

await withServer(server, async (address) => {
  server.once("upgrade", (_request, socket) => socket.pipe(socket).write(`${SWITCH}early,`));
  const agent = new http.Agent({ keepAlive: true });
  const request = http.get({ ...address, agent, headers });
  const [response, socket, head] = await once(request, "upgrade");
  console.log(response.statusCode, response.complete, socket.readableFlowing, request.closed, agent.totalSocketCount);
  console.log(head + (await textOf(socket.end("late"))));

  const [, tunnel, first] = await once(http.request({ ...address, method: "CONNECT", path: "h:1" }).end(), "connect");
  console.log(first + (await textOf(tunnel.end("through"))));

  console.log("declined:", (await ask({ ...address, path: "/declined", headers })).body);

  server.once("upgrade", (_request, peer) => peer.end(SWITCH));
  await closed(http.get({ ...address, headers }));
  console.log("with no listener, the client closes");

  server.once("upgrade", async (incoming, peer, rest) => peer.end(`${await textOf(incoming)} then ${rest}`));
  console.log(await exchange(address, `${UPGRADE}Content-Length: 4\r\n\r\nbodyrest`));

  const client = net.connect(address);
  client.write(`${UPGRADE}Content-Length: 4\r\n\r\nbo`);
  const [incoming, stream] = await once(server, "upgrade");
  client.write("dyrest");
  console.log(
    "a body that comes late:",
    stream instanceof net.Socket,
    await textOf(incoming),
    `${await once(stream, "data")}`,
  );
  stream.destroy();
});
