// Round trips of 64 bytes through an echo server in the same process, each waiting for the one before.
const net = require("node:net");
const connections = Number(process.argv[2] ?? 1);
const tripsEach = Math.ceil(100_000 / connections);
const message = Buffer.alloc(64, "x");

function exchange(port) {
  const socket = net.connect({ port, host: "127.0.0.1", noDelay: true }, () => socket.write(message));
  let received = 0;
  socket.on("data", (data) => {
    received += data.length;
    if (received === tripsEach * message.length) socket.end();
    else if (received % message.length === 0) socket.write(message);
  });
  return new Promise((resolve) => socket.on("close", resolve));
}

const server = net.createServer({ noDelay: true }, (socket) => socket.on("data", (data) => socket.write(data)));
server.listen(0, "127.0.0.1", async () => {
  const start = performance.now();
  await Promise.all(Array.from({ length: connections }, () => exchange(server.address().port)));
  console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / (tripsEach * connections) }));
  server.close();
});
