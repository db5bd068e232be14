import { once } from "node:events";
import https from "node:https";
import tls from "node:tls";
import { ca, file, identity, meet, withServer } from "./support/peers.mjs";

const CASES = {
  good: [identity("server")],
  "good, by name": [identity("server"), { servername: "localhost" }],
  "good, with RSA": [identity("rsa")],
  "good, with its intermediate": [identity("chained", "intermediate")],
  "good, from a bundle": [{ pfx: file("all.pfx"), passphrase: "secret" }],
  "good, with a locked key": [{ ...identity("server"), key: [{ pem: file("locked.key"), passphrase: "secret" }] }],
  "good, among several authorities": [identity("server"), { ca: [file("other-root.crt"), `${ca}`] }],
  "good, saved with CRLF and a BOM": [identity("server"), { ca: `\ufeff${ca}`.replaceAll("\n", "\r\n") }],
  "good, under a star": [identity("elsewhere"), { servername: "one.wild.test" }],
  "good, and not revoked": [identity("server"), { crl: file("root.crl") }],
  "self-signed and trusted": [identity("self-signed"), { ca: file("self-signed.crt") }],
  expired: [identity("expired")],
  "not yet valid": [identity("future")],
  revoked: [identity("revoked"), { crl: file("root.crl") }],
  "self-signed": [identity("self-signed")],
  "of another authority": [identity("stranger")],
  "of another authority, with its root": [identity("stranger", "other-root")],
  "without its intermediate": [identity("chained")],
  "signed by what is no authority": [identity("forged", "server")],
  "for a client": [identity("client"), { servername: "client" }],
  "unknown to the system": [identity("server"), { ca: undefined }],
  "with nobody trusted": [identity("server"), { ca: [] }],
  "for another address": [identity("elsewhere")],
  "for another name": [identity("server"), { servername: "elsewhere.test" }],
  "two labels under a star": [identity("elsewhere"), { servername: "two.one.wild.test" }],
  "with a name hidden in another": [identity("comma"), { servername: "localhost" }],
  "refused by the script": [identity("server"), { checkServerIdentity: () => new Error("not pinned") }],
  "expired, with a check that passes all": [identity("expired"), { checkServerIdentity() {} }],
  "expired, and rejectUnauthorized is 0": [identity("expired"), { rejectUnauthorized: 0 }],
};

for (const maxVersion of ["TLSv1.3", "TLSv1.2"]) {
  console.log(maxVersion);
  for (const [name, [server, client]] of Object.entries(CASES)) {
    console.log(`  ${name}: ${(await meet(server, { ...client, maxVersion })).client}`);
  }
}

const onClient = (socket) => `${socket.authorized} ${socket.authorizationError}`;
for (const name of ["server", "expired", "elsewhere"]) {
  console.log("let through:", (await meet(identity(name), { rejectUnauthorized: false }, { onClient })).client);
}

// What was written before the handshake must not reach a server that is then refused.
for (const maxVersion of ["TLSv1.3", "TLSv1.2"]) {
  let heard = "";
  const server = tls.createServer(identity("elsewhere"), (socket) => {
    socket.on("data", (bytes) => (heard += bytes)).on("error", () => {});
  });
  await withServer(server, async (address) => {
    const request = https.get({ ...address, ca, maxVersion, auth: "user:password" });
    const [error] = await once(request, "error");
    console.log(error.message, error.host, error.cert.subject.CN);
  });
  console.log(`the server heard "${heard}"`);
}

tls.checkServerIdentity = () => new Error("refused by the module's new check");
console.log((await meet(identity("server"))).client);
