// A writer is held up by a reader that has paused, and every byte arrives in order once it goes on.
const { once } = require("node:events");
const { pair } = require("./support.cjs");

const CHUNK = 100_000;

pair({ pauseOnConnect: true }).then(async ({ client, accepted }) => {
  console.log("a large write that fits at once:", client.write(Buffer.alloc(CHUNK, 0)));
  let chunks = 1;
  while (client.write(Buffer.alloc(CHUNK, chunks++)));
  client.write(Buffer.alloc(CHUNK, chunks++));
  client.write(Buffer.alloc(CHUNK, chunks++));
  console.log(
    client.writableNeedDrain,
    accepted.bytesRead,
    process.getActiveResourcesInfo().includes("SimpleWriteWrap"),
  );

  client.once("drain", () => client.end());
  const received = [];
  await once(accepted.on("data", (data) => received.push(data)).resume(), "end");
  const all = Buffer.concat(received);
  const inOrder = all.every((byte, index) => byte === Math.floor(index / CHUNK) % 256);
  console.log(all.length === chunks * CHUNK, client.bytesWritten === all.length, inOrder);
});
