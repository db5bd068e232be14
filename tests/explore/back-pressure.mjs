// A write that is too large to be taken at once waits for its reader. The expected output is Node 26's.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const SIZE = 16 << 20;
const server = net.createServer({ pauseOnConnect: true });
await once(server.listen(0, "127.0.0.1"), "listening");

for (const reads of [true, false]) {
  const writer = net.connect(server.address().port, "127.0.0.1").on("error", () => {});
  const [reader] = await once(server, "connection");
  const written = new Promise((resolve) => writer.write(Buffer.alloc(SIZE), resolve));
  console.log("before it is read:", await Promise.race([written, sleep(50, "waiting")]));
  if (reads) {
    writer.end();
    await once(reader.resume(), "end");
    console.log("read in full:", reader.bytesRead === SIZE, await written);
  } else {
    reader.destroy();
    await new Promise((resolve) => writer.on("close", resolve));
    console.log("never read:", writer.errored.code);
  }
}
server.close();
