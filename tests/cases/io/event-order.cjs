// Each end of a short exchange sees Node's events and states, in Node's order.
const net = require("node:net");
const { closed, listening } = require("./support.cjs");

function record(socket) {
  const trace = [`start ${socket.readyState} pending=${socket.pending}`];
  for (const name of ["lookup", "connectionAttempt", "connect", "ready", "data", "end", "finish", "close"]) {
    socket.on(name, () => trace.push(`${name} ${socket.readyState}`));
  }
  return closed(socket).then((hadError) => console.log(...trace, hadError, socket.bytesRead, socket.bytesWritten));
}

listening((socket) => {
  socket.once("data", (data) => socket.end(`${data}é`));
  record(socket);
}).then(async ({ server, port }) => {
  const client = net.connect(port, "localhost");
  client.write("6869", "hex");
  client.write("!");
  console.log("before connecting:", client.bytesWritten, client.bufferSize, client.remoteAddress);
  client.on("data", (data) => console.log(data, client.remoteAddress, client.remoteFamily, client.remotePort === port));
  await record(client);
  console.log("afterwards:", client.remoteAddress, client.address(), client.bufferSize);
  server.close();
});
