// The certificates that conftest.py made, and peers that use them on loopback.
import { readFileSync } from "node:fs";
import tls from "node:tls";
import { closed, listening } from "../../../cases/http/support/peers.mjs";

export * from "../../../cases/http/support/peers.mjs";

export function file(name) {
  return readFileSync(`${process.env.CERTIFICATES}/${name}`);
}

export function identity(name, ...issuers) {
  return { key: file(`${name}.key`), cert: [name, ...issuers].map((each) => file(`${each}.crt`)).join("") };
}

export const ca = file("root.crt");

/** Connects to a server that says hello, and gives what the client heard and what the server made of it. */
export async function meet(serverOptions, clientOptions, { onClient, onServer, prepare } = {}) {
  const outcome = { client: "", server: "" };
  const server = tls.createServer(serverOptions, (socket) => {
    outcome.server = onServer?.(socket) ?? "accepted";
    socket.on("error", () => {}).resume();
    socket.end("hello");
  });
  const judged = new Promise((resolve) => server.on("secureConnection", resolve).on("tlsClientError", resolve));
  server.on("tlsClientError", (error) => (outcome.server = error.code ?? error.message));
  prepare?.(server);
  const client = tls.connect({ ...(await listening(server)), ca, ...clientOptions });
  client.on("secureConnect", () => (outcome.client += onClient ? `${onClient(client)} ` : ""));
  client.on("data", (bytes) => (outcome.client += bytes));
  client.on("error", (error) => (outcome.client += error.code ?? error.message));
  await Promise.all([closed(client), judged]);
  await closed(server.close());
  return outcome;
}
