// Text is encoded write by write, whether it goes alone, corked with others or before the connection is made.
const { connect, createServer } = require("node:net");

const WRITES = [
  ["a"],
  ["é😀"],
  ["\ud83d"],
  ["\ude00"],
  ["b", "latin1"],
  ["é", "latin1"],
  ["ā", "latin1"],
  ["63", "hex"],
  [""],
];

function writeEach(socket, writes) {
  for (const [text, encoding] of writes) socket.write(text, encoding);
}

const server = createServer(async (socket) => {
  console.log(Buffer.concat(await socket.toArray()).toString("hex"));
  server.close();
});
server.listen(0, "127.0.0.1", () => {
  const socket = connect(server.address().port, "127.0.0.1", () => setImmediate(writeTheRest));
  writeEach(socket, WRITES);
  console.log(socket.bytesWritten);

  function writeTheRest() {
    writeEach(socket, WRITES);
    for (let first = 0; first < WRITES.length; first++) {
      socket.cork();
      writeEach(socket, WRITES.slice(first, first + 2));
      socket.uncork();
    }
    socket.end(() => console.log(socket.bytesWritten));
  }
});
