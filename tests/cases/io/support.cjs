// A server on loopback and a connection to it, for the cases beside this file.
const { once } = require("node:events");
const net = require("node:net");

async function listening(...serverArguments) {
  const server = net.createServer(...serverArguments).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: server.address().port };
}

/** Both ends of one connection. The server has stopped listening. */
async function pair(serverOptions = {}, clientOptions = {}) {
  const { server, port } = await listening(serverOptions);
  const client = net.connect({ port, host: "127.0.0.1", ...clientOptions });
  const [[accepted]] = await Promise.all([once(server, "connection"), once(client, "connect")]);
  server.close();
  return { client, accepted };
}

/** Unlike events.once(), it does not reject on `error`. */
function closed(socket) {
  return new Promise((resolve) => socket.once("close", resolve));
}

module.exports = { closed, listening, pair };
