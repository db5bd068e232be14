// Not on Node, which lets some of these through, or throws.
import { once } from "node:events";
import https from "node:https";
import tls from "node:tls";
import { ca, closed, file, identity, meet, textOf, withServer } from "./support/peers.mjs";

async function visit(options) {
  const outcome = {};
  const socket = tls.connect({ ca, ...options }).on("session", (session) => (outcome.session = session));
  socket.on("data", (bytes) => (outcome.heard = `${bytes}`)).on("error", (error) => (outcome.error = error.code));
  await closed(socket);
  return outcome;
}

for (const maxVersion of ["TLSv1.3", "TLSv1.2"]) {
  const greet = (socket) => socket.on("error", () => {}).end(`resumed: ${socket.isSessionReused()}`);
  await withServer(tls.createServer({ ...identity("elsewhere"), maxVersion }, greet), async (address) => {
    const { session } = await visit({ ...address, rejectUnauthorized: false });
    console.log("a session with the wrong host:", (await visit({ ...address, session })).error);
  });

  const server = tls.createServer({ ...identity("elsewhere"), ca, requestCert: true, maxVersion }, greet);
  server.addContext("b.wild.test", { ...identity("elsewhere"), ca: file("other-root.crt") });
  await withServer(server, async (address) => {
    const client = { ...address, ...identity("client") };
    const { session } = await visit({ ...client, servername: "a.wild.test" });
    console.log("the same name:", (await visit({ ...client, session, servername: "a.wild.test" })).heard);
    console.log("a name that trusts others:", (await visit({ ...client, session, servername: "b.wild.test" })).heard);
  });
}

function checkServerIdentity() {
  throw new Error("the check threw");
}
console.log((await meet(identity("server"), { checkServerIdentity })).client);
console.log((await meet({ ...identity("server"), ALPNCallback: () => "b" }, { ALPNProtocols: ["a"] })).server);

await withServer(
  https.createServer(identity("server"), (_, response) => response.end("served")),
  async (address) => {
    for (const authority of [ca, file("other-root.crt")]) {
      const request = https.get({ ...address, secureContext: tls.createSecureContext({ ca: authority }) });
      const outcome = once(request, "response").then(([response]) => textOf(response));
      console.log("a kept socket and another context:", await outcome.catch((error) => error.code));
      await new Promise(setImmediate);
    }
  },
);

for (const option of ["pskCallback", "requestOCSP", "allowPartialTrustChain"]) {
  try {
    new tls.TLSSocket(null, { [option]: true });
  } catch (error) {
    console.log(error.message);
  }
}
