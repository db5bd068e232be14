// Serves the same routes plainly and over TLS, and prints the two ports.
import http from "node:http";
import https from "node:https";
import { ca, identity, listening } from "./tls/support/peers.mjs";

function respond(request, response) {
  if (request.url === "/echo") request.pipe(response);
  else if (request.url === "/who") response.end(request.socket.getPeerCertificate().subject?.CN ?? "nobody");
  else response.end("hello");
}

const secure = https.createServer({ ...identity("server"), ca, requestCert: true, rejectUnauthorized: false }, respond);
console.log((await listening(http.createServer(respond))).port, (await listening(secure)).port);
