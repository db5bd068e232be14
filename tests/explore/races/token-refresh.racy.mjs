// Renews a token every 90 ms. For the 4 ms that this takes, there is none.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

let token = "first";
async function renew() {
  token = undefined;
  token = await sleep(4, "next");
}
const renewal = setInterval(renew, 90);

const server = net.createServer((socket) => socket.once("data", () => socket.end(token ? "y" : "n")));
await once(server.listen(0, "127.0.0.1"), "listening");
await sleep(20);
const client = net.connect(server.address().port, "127.0.0.1");
client.write("?");
const [answer] = await once(client, "data");
assert.equal(String(answer), "y");
clearInterval(renewal);
server.close();
