// The same exchange over IPv6, a Unix socket and an abstract one.
const { once } = require("node:events");
const net = require("node:net");

async function exchange(place) {
  const server = net.createServer((socket) => socket.pipe(socket)).listen(place);
  await once(server, "listening");
  const address = server.address();
  const client = net.connect(place.path ? place : { host: place.host, port: address.port }).end("echo");
  const reply = await client.setEncoding("utf8").toArray();
  console.log(reply, address === place.path || [address.address, address.family]);
  await server[Symbol.asyncDispose]();
}

async function main() {
  const path = `/tmp/tickloop-test-${process.pid}.sock`;
  await exchange({ host: "::1", port: 0 });
  await exchange({ path });
  await exchange({ path: `\0${path}` });
  net.connect(path).on("error", (error) => console.log("the file is gone:", error.code, error.address === path));
}
main();
