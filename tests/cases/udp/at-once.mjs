// bindSync() and connectSync() give their results, or throw, at once. Their events still come later.
import dgram from "node:dgram";
import { once } from "node:events";

const HOST = "127.0.0.1";
const [server, client] = [dgram.createSocket("udp4"), dgram.createSocket("udp4")];
const { port, address } = server.bindSync({ address: HOST });
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message.replace(port, "PORT"));
  }
}

attempt(() => server.bindSync());
attempt(() => client.bindSync({ address: HOST, port }));
attempt(() => client.bindSync({ address: "localhost" }));
attempt(() => client.connectSync(port, "localhost"));
attempt(() => client.sendto("no range"));

client.bindSync({ address: HOST });
client.connectSync(port);
for (const event of ["listening", "connect"]) client.on(event, () => console.log(event));
console.log(address, client.remoteAddress().port === port);
client.send("question");
const [question, sender] = await once(server, "message");
server.sendto(Buffer.from("an answer"), 3, 6, sender.port, HOST);
console.log(`${question}`, `${(await once(client, "message"))[0]}`);
client.close();
server.close();
