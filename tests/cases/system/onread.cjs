const net = require("node:net");

const server = net.createServer((socket) => socket.end("abcdefghij")).listen(0, "127.0.0.1", connect);

function connect() {
  const onread = {
    buffer: Buffer.alloc(4),
    callback(count, buffer) {
      console.log(buffer.toString("latin1", 0, count));
      setTimeout(() => {
        console.log("resumed");
        client.resume();
      }, 5);
      return false;
    },
  };
  const client = net.connect({ port: server.address().port, host: "127.0.0.1", onread });
  client.on("end", () => console.log("end")).on("close", () => server.close());
}
