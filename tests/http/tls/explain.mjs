// flags: --clock virtual --explain --until 2s
// Not on Node. A request is named at its own line and without its secrets, as over a plain socket.
import https from "node:https";
import { ca, identity, listening } from "./support/peers.mjs";

const server = https.createServer(identity("server"), (request, response) => {
  if (request.url === "/unread") response.end("a".repeat(1_000_000));
});
const { host, port } = await listening(server);
const url = `https://ada:hunter2@${host}:${port}/slow?token=t0ps3cret`;
https.request(url, { method: "PUT", ca }).end();
https.get(`https://${host}:${port}/unread`, { ca }, () => {});
setTimeout(() => console.log(process.getActiveResourcesInfo().sort().join(" ")), 1000);
