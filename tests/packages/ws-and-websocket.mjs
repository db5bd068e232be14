// The global WebSocket against the server of ws.
import { once } from "node:events";
import { createServer } from "node:http";
import { WebSocketServer } from "ws";

const server = createServer();
await once(server.listen(0, "127.0.0.1"), "listening");
const host = `127.0.0.1:${server.address().port}`;

const sockets = new WebSocketServer({
  server,
  perMessageDeflate: { threshold: 100 },
  handleProtocols: (offered) => [...offered].at(-1),
  verifyClient: ({ req }) => req.url !== "/private" || req.headers.authorization === `Basic ${btoa("me:secret")}`,
});
sockets.on("connection", (socket, request) => {
  socket.on("message", (data, binary) => socket.send(data, { binary }));
  if (request.url === "/greet") socket.send(`hello ${request.headers["x-name"]}`);
  if (request.url === "/ping") socket.once("pong", (data) => socket.close(4000, `pong ${data}`)).ping("é");
  if (request.url === "/drop") socket.terminate();
  if (request.url === "/not-utf-8") socket.send(Buffer.from([0xff]), { binary: false });
});

/** Prints its events until it closes. */
async function watch(label, socket, onEvent = () => {}) {
  const events = [];
  for (const type of ["open", "message", "error"]) {
    socket.addEventListener(type, (event) => {
      events.push(type === "message" ? event.data : `${type} ${event.constructor.name}`);
      onEvent(type, socket);
    });
  }
  const closed = await new Promise((resolve) => socket.addEventListener("close", resolve));
  console.log(label, events, closed instanceof CloseEvent, closed.code, closed.reason, closed.wasClean);
}

const echo = new WebSocket(`ws://${host}`, ["one", "two"]);
await once(echo, "open");
console.log(echo.protocol, echo.extensions, echo.readyState === WebSocket.OPEN);
async function roundTrip(data) {
  echo.send(data);
  const [event] = await once(echo, "message");
  if (!(event instanceof MessageEvent) || event.origin !== `ws://${host}`)
    throw new Error("not a message of that host");
  return event.data;
}
console.log(await roundTrip("é"), (await roundTrip("long ".repeat(30_000))).length);
console.log(await (await roundTrip(new Blob(["a blob"]))).text());
echo.binaryType = "arraybuffer";
console.log(await roundTrip(new Uint8Array([1, 2, 3]).subarray(1)));
echo.close(3000, "done");
await watch("closed", echo);

const closeOn = (wanted) => (type, socket) => type === wanted && socket.close();
await watch("greeted", new WebSocket(`http://${host}/greet`, { headers: { "x-name": "you" } }), closeOn("message"));
for (const path of ["ping", "drop", "not-utf-8", "private"]) await watch(path, new WebSocket(`ws://${host}/${path}`));
await watch("credentials", new WebSocket(`ws://me:secret@${host}/private`), closeOn("open"));

const early = new WebSocket(`ws://${host}`);
const watched = watch("closed early", early);
early.close();
await watched;

server.closeAllConnections();
await once(server.close(), "close");
await watch("refused", new WebSocket(`ws://${host}`));
