import dgram from "node:dgram";
import { once } from "node:events";
import { BlockList } from "node:net";

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.code ?? error.message);
  }
}

const server = dgram.createSocket("udp4", (message, from) => {
  console.log("server got", String(message), from.size, from.family, from.address);
  server.send(["re: ", message], from.port, from.address);
});
attempt(() => server.address());
await once(server.bind(0, "127.0.0.1"), "listening");
const { port } = server.address();
attempt(() => server.bind(0));

const rival = dgram.createSocket("udp4").bind(port, "127.0.0.1");
const [taken] = await once(rival, "error");
console.log(taken.message.replace(port, "PORT"), taken.syscall);
rival.close();
attempt(() => rival.close());

const client = dgram.createSocket({ type: "udp4" }).bind(0, "127.0.0.1");
attempt(() => client.send("x", 0));
attempt(() => client.send(7, port));
attempt(() => client.send("abc", 2, 5, port, "127.0.0.1"));
client.send("a whole line", 2, 5, port, "127.0.0.1", (error, bytes) => console.log("sent", error, bytes));
console.log(String((await once(client, "message"))[0]));

await new Promise((resolve) => client.connect(port, "127.0.0.1", resolve));
console.log(client.remoteAddress().port === port);
attempt(() => client.send("x", 0, 1, port, "127.0.0.1"));
client.send(new Uint16Array([0x6968]));
console.log(String((await once(client, "message"))[0]));
console.log((await new Promise((resolve) => client.send(Buffer.alloc(70_000), resolve))).code);
client.disconnect();
attempt(() => client.disconnect());
attempt(() => client.setTTL(0));
attempt(() => client.setRecvBufferSize(-1));
attempt(() => dgram.createSocket("udp5"));

const sendBlockList = new BlockList();
sendBlockList.addSubnet("127.0.0.0", 8);
const controller = new AbortController();
const guarded = dgram.createSocket({ type: "udp4", sendBlockList, signal: controller.signal }).bind(0, "127.0.0.1");
console.log((await new Promise((resolve) => guarded.send("x", port, "127.0.0.1", resolve))).code);
controller.abort();
await once(guarded, "close");
await client[Symbol.asyncDispose]();
server.close(() => console.log("closed"));
