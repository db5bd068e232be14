// A server's events have the store of listen(), a client's that of connect(), and a callback that of its own call.
const { AsyncLocalStorage } = require("node:async_hooks");
const net = require("node:net");

const storage = new AsyncLocalStorage();
const seen = {};
const note = (label) => () => {
  seen[label] = storage.getStore();
};
const server = net.createServer((socket) => {
  note("connection")();
  socket.resume().end("reply");
});
storage.run("server", () => server.listen(0, "127.0.0.1", visit));

function visit() {
  note("listening")();
  const client = storage.run("client", () => net.connect(server.address().port, "127.0.0.1"));
  client.on("connect", note("connect")).on("data", note("data"));
  client.on("connect", () => storage.run("writer", () => client.write("request", note("written"))));
  client.on("close", () => server.close());
}
process.on("exit", () => console.log(Object.entries(seen).sort().join("\n")));
