// What each way of closing does to the other end. The expected output is Node 26's.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const stories = {
  "a plain close"(near) {
    near.write("last");
    near.destroy();
  },
  "a reset"(near) {
    near.resetAndDestroy();
  },
  async "a close with bytes unread"(near, far) {
    far.write("unread");
    await sleep(20);
    near.destroy();
  },
  async "writes to an end that has closed"(near, far) {
    near.destroy();
    await sleep(20);
    for (let count = 0; count < 2; count++) {
      console.log("  write:", (await new Promise((resolve) => far.write("x", resolve)))?.code);
      await sleep(20);
    }
  },
};

for (const [name, story] of Object.entries(stories)) {
  console.log(name);
  const server = net.createServer({ pauseOnConnect: true });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const far = net.connect({ port: server.address().port, host: "127.0.0.1", allowHalfOpen: true });
  const [[near]] = await Promise.all([once(server, "connection"), once(far, "connect")]);
  far.on("data", (chunk) => console.log(`  data: ${chunk}`));
  far.on("end", () => console.log("  end"));
  far.on("error", (error) => console.log(`  error: ${error.syscall} ${error.code}`));
  await story(near, far);
  await sleep(20);
  far.destroy();
  server.close();
}

const server = net.createServer();
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
await once(server.close(), "close");
console.log("nobody listens:", (await once(net.connect(port, "127.0.0.1"), "error"))[0].code);
