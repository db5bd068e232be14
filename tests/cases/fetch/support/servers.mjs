// Servers on loopback that do not hold the loop, and a way to print how a promise ended.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";

async function listen(server) {
  server.on("connection", (socket) => socket.unref().on("error", () => {}));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Gives its origin. */
export function serve(onRequest, options = {}) {
  return listen(http.createServer(options, onRequest));
}

/** Calls back with each piece of text that a client sends, and the socket. */
export function serveRaw(onText) {
  return listen(net.createServer((socket) => socket.on("data", (bytes) => onText(bytes.toString("latin1"), socket))));
}

export function describe(error) {
  const own = [error.name, typeof error.code === "string" && error.code, error.message].filter(Boolean).join(": ");
  return error.cause === undefined ? own : `${own} <- ${describe(error.cause)}`;
}

export async function show(label, action) {
  let outcome;
  try {
    outcome = await action();
  } catch (error) {
    outcome = error instanceof Error ? describe(error) : `threw ${error}`;
  }
  console.log(`${label}:`, typeof outcome === "string" ? outcome.replace(/127\.0\.0\.1:\d+/g, "HOST") : outcome);
}
