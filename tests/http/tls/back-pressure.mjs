// A peer that does not read stops the other side, no buffer grows, and every byte comes in order.
import { once } from "node:events";
import { duplexPair } from "node:stream";
import { setTimeout } from "node:timers/promises";
import tls from "node:tls";
import { ca, identity, withServer } from "./support/peers.mjs";

const BLOCK_BYTES = 300_000;
const BLOCKS = 100;

async function settled(read) {
  for (let before; before !== read(); await setTimeout(40)) before = read();
  return read();
}

async function showFlood(name, writer, reader) {
  let written = 0;
  const writing = (async () => {
    for (; written < BLOCKS; written++)
      if (!writer.write(Buffer.alloc(BLOCK_BYTES, written))) await once(writer, "drain");
    writer.end();
  })();
  const stopped = (await settled(() => written)) < BLOCKS;
  const isSmall = writer.writableLength + reader.readableLength < 3 * BLOCK_BYTES;
  let received = 0;
  let isInOrder = true;
  for await (const chunk of reader) {
    isInOrder &&= chunk[0] === Math.floor(received / BLOCK_BYTES);
    received += chunk.length;
  }
  await writing;
  writer.destroy();
  console.log(name, { stopped, isSmall, isInOrder, isWhole: received === BLOCKS * BLOCK_BYTES });
}

await withServer(tls.createServer(identity("server")), async (address, server) => {
  const accepted = async () => (await once(server, "secureConnection"))[0].on("error", () => {});
  await showFlood(
    "to a server",
    tls.connect({ ...address, ca }).on("error", () => {}),
    await accepted(),
  );
  const client = tls.connect({ ...address, ca });
  await showFlood("to a client", await accepted(), client);
  const [near, far] = duplexPair();
  server.emit("connection", far);
  await showFlood(
    "over a Duplex",
    tls.connect({ socket: near, ca }).on("error", () => {}),
    await accepted(),
  );
});
