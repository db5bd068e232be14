// A peer that does not read stops the other side, and no buffer grows.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { setTimeout } from "node:timers/promises";
import { withServer } from "./support/peers.mjs";

const BLOCK = Buffer.alloc(64 * 1024);
const BLOCKS = 600;

async function settled(read) {
  for (let before; before !== read(); await setTimeout(40)) before = read();
  return read();
}

async function showFlood(name, writer, getReader) {
  let written = 0;
  const writing = (async () => {
    for (; written < BLOCKS; written++) if (!writer.write(BLOCK)) await once(writer, "drain");
    writer.end();
  })();
  const reader = await getReader();
  const stopped = (await settled(() => written)) < BLOCKS;
  const buffered = writer.writableLength + reader.readableLength + reader.socket.readableLength;
  let received = 0;
  for await (const chunk of reader) received += chunk.length;
  await writing;
  console.log(name, { stopped, isSmall: buffered < 8 * BLOCK.length, isWhole: received === BLOCKS * BLOCK.length });
}

await withServer(http.createServer(), async (address, server) => {
  const upload = http.request({ ...address, method: "POST" });
  const served = once(server, "request");
  await showFlood("upload", upload, async () => (await served)[0]);
  await showFlood("download", (await served)[1], async () => (await once(upload, "response"))[0]);
});

let handled = 0;
await withServer(
  (_, response) => response.end(BLOCK, () => {}, handled++),
  async (address) => {
    const socket = net.connect(address).pause();
    const request = `GET / HTTP/1.1\r\nHost: h\r\nPadding: ${"a".repeat(8000)}\r\n`;
    socket.write(`${`${request}\r\n`.repeat(BLOCKS - 1)}${request}Connection: close\r\n\r\n`);
    console.log("pipelined requests stop:", (await settled(() => handled)) < BLOCKS);
    await once(socket.resume(), "close");
    console.log("and go on:", handled === BLOCKS);
  },
);
