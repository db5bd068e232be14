// How late a 5 ms timer is, at the 90th percentile, while eight connections carry all that they can.
const net = require("node:net");
const DELAY_MS = 5;
const SAMPLES = 200;
const block = Buffer.alloc(1 << 20);

function flood(port) {
  const socket = net.connect(port, "127.0.0.1");
  const send = () => socket.write(block, () => setImmediate(send));
  send();
}

const server = net.createServer((socket) => socket.resume());
server.listen(0, "127.0.0.1", async () => {
  for (let count = 0; count < 8; count++) flood(server.address().port);
  const lateness = [];
  while (lateness.length < SAMPLES) {
    const due = performance.now() + DELAY_MS;
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    lateness.push(performance.now() - due);
  }
  lateness.sort((left, right) => left - right);
  console.log(JSON.stringify({ ns: lateness[SAMPLES * 0.9] * 1e6, early: lateness.filter((ms) => ms < 0).length }));
  process.exit();
});
