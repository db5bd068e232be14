// Servers and raw clients on loopback.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";

export const host = "127.0.0.1";

export async function listening(server) {
  await once(server.listen(0, host), "listening");
  return { host, port: server.address().port };
}

/** Runs `use` with the address of an HTTP server, and then closes that. */
export async function withServer(server, use) {
  const made = typeof server === "function" ? http.createServer(server) : server;
  await use(await listening(made), made);
  made.closeAllConnections?.();
  await new Promise((resolve) => made.close(resolve));
}

/** A server that answers the first bytes of each connection with `reply`, and closes it unless it is to `linger`. */
export function scripted(reply, linger = false) {
  return net.createServer((socket) => {
    socket.on("error", () => {});
    socket.once("data", () => socket[linger ? "write" : "end"](reply, "latin1"));
  });
}

export function closed(emitter) {
  return new Promise((resolve) => emitter.on("close", resolve));
}

/** Bytes as one line, without what differs from run to run. */
export function shown(text) {
  return JSON.stringify(text.replaceAll(/Date: .*? GMT/g, "Date").replaceAll(/127\.0\.0\.1:\d+/g, "HOST")).replaceAll(
    "\\r\\n",
    "|",
  );
}

/** Sends the text, and gives all that comes back until the server closes. */
export async function exchange(address, text) {
  const socket = net.connect(address).setEncoding("latin1");
  let reply = "";
  socket.on("data", (part) => (reply += part)).on("error", () => {});
  socket.write(text, "latin1");
  await closed(socket);
  return shown(reply);
}

export async function textOf(message) {
  return (await message.toArray()).join("");
}

export async function ask(options, body) {
  const request = http.request(options).end(body);
  const [response] = await once(request, "response");
  return { request, response, body: await textOf(response) };
}

/** Lists those of the events that the emitter emits, in `log`. */
export function record(log, name, emitter, events) {
  for (const event of events.split(" ")) {
    emitter.on(event, (value) => log.push(`${name}.${event}${value?.code ? `(${value.code} ${value.message})` : ""}`));
  }
  return emitter;
}
