import { ca, identity, meet } from "./support/peers.mjs";

const onServer = (socket) =>
  `${socket.authorized} ${socket.authorizationError} ${socket.getPeerCertificate().subject?.CN}`;

for (const maxVersion of ["TLSv1.3", "TLSv1.2"]) {
  for (const rejectUnauthorized of [undefined, false]) {
    console.log(maxVersion, rejectUnauthorized);
    for (const name of ["client", "expired", "self-signed", "stranger", undefined]) {
      const server = { ...identity("server"), ca, requestCert: true, rejectUnauthorized, maxVersion };
      const outcome = await meet(server, name && identity(name), { onServer });
      console.log(`  ${name}: ${outcome.server}; served: ${outcome.client === "hello"}`);
    }
  }
}
console.log("not asked:", (await meet(identity("server"), identity("client"), { onServer })).server);
