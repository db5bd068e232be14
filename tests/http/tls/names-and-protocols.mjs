import tls from "node:tls";
import { identity, meet } from "./support/peers.mjs";

const own = identity("server");
const other = tls.createSecureContext(identity("elsewhere"));
const onClient = (socket) => `${socket.getPeerCertificate().subject.CN} ${socket.servername} ${socket.alpnProtocol}`;
const onServer = (socket) => `${socket.servername} ${socket.alpnProtocol}`;

async function show(name, server, client, prepare) {
  const outcome = await meet({ ...own, ...server }, client, { onClient, onServer, prepare });
  console.log(`${name}: ${outcome.client} | ${outcome.server}`);
}

const elsewhere = { servername: "elsewhere.test" };
await show("no name", { SNICallback: () => console.log("not called") });
await show("at once", { SNICallback: (_, answer) => answer(null, other) }, elsewhere);
await show("later", { SNICallback: (_, answer) => setTimeout(answer, 5, null, other) }, elsewhere);
await show(
  "TLS 1.2",
  { SNICallback: (_, answer) => setTimeout(answer, 5, null, other), maxVersion: "TLSv1.2" },
  elsewhere,
);
await show("asked twice", { SNICallback: (_, answer) => answer(null, other), ecdhCurve: "P-384" }, elsewhere);
await show("no context", { SNICallback: (_, answer) => answer(null, null) }, { servername: "localhost" });
await show("refused", { SNICallback: (_, answer) => answer(new Error("no such site")) }, elsewhere);
const addContext = (server) => server.addContext("*.wild.test", identity("elsewhere"));
await show("added", {}, { servername: "a.wild.test" }, addContext);
await show("not added", {}, { servername: "localhost" }, addContext);
await show("replaced", {}, elsewhere, (server) => server.setSecureContext(identity("elsewhere")));

await show("the server prefers", { ALPNProtocols: ["b", "a"] }, { ALPNProtocols: ["a", "b"] });
await show("as bytes", { ALPNProtocols: Buffer.from("\x02h2") }, { ALPNProtocols: Buffer.from("\x01a\x02h2") });
await show("none offered", { ALPNProtocols: ["a"] });
await show("none spoken", {}, { ALPNProtocols: ["a"] });
await show("none shared", { ALPNProtocols: ["a"] }, { ALPNProtocols: ["b"] });
await show("chosen", { ALPNCallback: ({ protocols }) => protocols.at(-1) }, { ALPNProtocols: ["a", "b"] });
await show("none chosen", { ALPNCallback() {} }, { ALPNProtocols: ["a"] });
function withOtherKey({ protocols }) {
  this.setKeyCert(other);
  return protocols[0];
}
await show("a key for the protocol", { ALPNCallback: withOtherKey }, { ALPNProtocols: ["a"], ...elsewhere });
await show("no shared version", { minVersion: "TLSv1.3" }, { maxVersion: "TLSv1.2" });
