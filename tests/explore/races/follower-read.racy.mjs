// A leader publishes a new version to two followers; a reader later takes the newest that they hold.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

// A message is one byte, a version. A follower keeps the highest it has seen and answers with that.
async function startFollower() {
  let version = 1;
  const server = net.createServer((socket) => {
    socket.on("data", ([offered]) => socket.write(Buffer.of((version = Math.max(version, offered)))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
const connect = (follower) => net.connect(follower.address().port, "127.0.0.1");
async function offer(socket, version) {
  socket.write(Buffer.of(version));
  const [[held]] = await once(socket, "data");
  return held;
}

const followers = [await startFollower(), await startFollower()];
const links = followers.map(connect);
await Promise.all(links.map((link) => once(link, "connect")));

async function publish(version) {
  for (const link of links) offer(link, version);
}
async function read(follower) {
  const socket = connect(follower);
  return offer(socket, 0).finally(() => socket.end());
}

await publish(2);
await sleep(40);
assert.equal(Math.max(...(await Promise.all(followers.map(read)))), 2, "a published version can be read");
for (const link of links) link.end();
for (const follower of followers) follower.close();
