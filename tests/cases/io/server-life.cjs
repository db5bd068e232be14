// Closing waits for connections; limits drop them; a signal closes the server.
const { once } = require("node:events");
const net = require("node:net");
const { closed, listening } = require("./support.cjs");

async function main() {
  const { server, port } = await listening();
  try {
    server.listen(0, "127.0.0.1");
  } catch (error) {
    console.log(String(error));
  }
  server.maxConnections = 1;
  const first = net.connect(port, "127.0.0.1");
  const [accepted] = await once(server, "connection");
  const second = net.connect(port, "127.0.0.1");
  const [dropped] = await once(server, "drop");
  console.log(Object.keys(dropped).join(), dropped.localPort === port, accepted.server === server);
  await closed(second);
  server.getConnections(console.log);

  server.close((error) => console.log("closed", error));
  console.log(server.listening, server.address());
  first.end(() => console.log("last client leaves"));
  await once(server, "close");
  server.close((error) => console.log(String(error)));

  const controller = new AbortController();
  const other = net.Server().listen({ port: 0, host: "localhost", signal: controller.signal });
  await once(other, "listening");
  controller.abort();
  await once(other, "close");
  other.listen(0, "127.0.0.1", () => console.log("WRONG: it was closed before it could listen")).close();
}
main();
