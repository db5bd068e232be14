// What the parser makes of each message, which is the same however its bytes are split.
import http from "node:http";
import { Duplex } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { REQUESTS, RESPONSES } from "./support/messages.mjs";

/** Which code a stray character gets varies with the version of llhttp. */
function nameOf({ code }) {
  return /STRICT|EXPECTED$|HEADER_TOKEN|SPACE|VERSION/.test(code) ? "malformed" : code;
}

function listen(message, first, log) {
  let body = "";
  message.on("data", (chunk) => (body += chunk)).on("error", () => {});
  message.on("end", () => log.push(JSON.stringify([...first, message.rawHeaders, body, message.rawTrailers])));
}

function serve(socket, log) {
  const server = http.createServer((request) => listen(request, [request.method, request.url.slice(0, 20)], log));
  server.on("clientError", (error) => socket.destroy(void log.push(nameOf(error))));
  server.emit("connection", socket);
}

function ask(socket, log) {
  const request = http.get({ createConnection: () => socket });
  request.on("response", (response) => {
    listen(response, [response.statusCode, response.statusMessage], log);
    response.on("aborted", () => log.push("aborted"));
  });
  request.on("information", ({ statusCode }) => log.push(statusCode));
  request.on("error", (error) => log.push(nameOf(error)));
}

async function outcome(attach, parts) {
  const log = [];
  const socket = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  attach(socket, log);
  await setImmediate();
  for (const part of parts) if (!socket.destroyed) socket.push(part, "latin1");
  await setImmediate();
  socket.push(null);
  await setImmediate();
  return log.join(" ");
}

for (const [attach, messages] of [
  [serve, REQUESTS],
  [ask, RESPONSES],
]) {
  for (const [name, text] of Object.entries(messages)) {
    const whole = await outcome(attach, [text]);
    const split = await outcome(attach, text.match(text.length > 1000 ? /.{1,999}/gs : /./gs));
    console.log(`${name}: ${whole}${split === whole ? "" : `, but split: ${split}`}`);
  }
}
