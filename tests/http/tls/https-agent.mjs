import { once } from "node:events";
import https from "node:https";
import { ca, file, identity, textOf, withServer } from "./support/peers.mjs";

let connections = 0;
const server = https.createServer(identity("server"), (request, response) => {
  response.end(
    `${request.url} ${request.socket.alpnProtocol} ${request.socket.servername} ${request.socket.isSessionReused()}`,
  );
});
server.on("secureConnection", () => connections++);

await withServer(server, async ({ host, port }) => {
  async function get(name, options) {
    try {
      const [response] = await once(https.get(`https://${host}:${port}/path?query`, options), "response");
      console.log(`${name}: ${await textOf(response)}, after ${connections} connections`);
    } catch (error) {
      console.log(`${name}: ${error.code ?? error.message}`);
    }
    await new Promise(setImmediate);
  }
  await get("first", { ca });
  await get("kept", { ca });
  await get("trusting another", { ca: file("other-root.crt") });
  await get("named by its header", { ca, headers: { host: "localhost:1" }, ALPNProtocols: ["h2", "http/1.1"] });
  await get("wrongly named", { ca, headers: { host: "elsewhere.test" } });
  await get("unchecked", { rejectUnauthorized: false });
  await get("checked again", {});
  await get("pinned", { ca, checkServerIdentity: () => new Error("not pinned") });
  for (const maxCachedSessions of [100, 0]) {
    const agent = new https.Agent({ ca, maxCachedSessions });
    await get("not kept", { agent });
    await get(`with room for ${maxCachedSessions} sessions`, { agent });
  }
  await get("as http", { protocol: "http:" });
});

const { defaultPort, protocol, keepAlive, maxCachedSessions } = https.globalAgent;
console.log(defaultPort, protocol, keepAlive, maxCachedSessions);
console.log(https.globalAgent.getName({ host: "a", port: 1, ca: "CA", rejectUnauthorized: false, servername: "b" }));
