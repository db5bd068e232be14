// flags: --clock virtual
// On a connection from a script to itself, time jumps, but never while bytes are on their way.
const { once } = require("node:events");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");
const { closed } = require("./support.cjs");

const HOUR = 3_600_000;

async function exchange(place) {
  const start = performance.now();
  const log = (event) => console.log(performance.now() - start, event);
  const server = net.createServer().listen(place);
  await once(server, "listening");
  const client = net.connect(place.path ? place : { port: server.address().port, host: place.host });
  const [accepted] = await once(server, "connection");
  client.setTimeout(1, () => log("the shortest timeout loses to all of that"));

  // Nagle's algorithm holds the second write back until a delayed acknowledgement, some 40 ms later.
  accepted.on("data", () => accepted.bytesRead % 2 === 0 && accepted.write("!"));
  for (let round = 0; round < 3; round++) {
    client.write("a");
    client.write("b");
    await once(client, "data");
  }
  accepted.removeAllListeners("data");
  await new Promise((resolve) => client.write(Buffer.alloc(20_000_000), resolve));

  await sleep(HOUR);
  log(`${accepted.bytesRead} bytes`);
  accepted.setTimeout(HOUR, () => accepted.end());
  await closed(client);
  log("closed for being idle");
  await sleep(HOUR);
  server.close();
}

async function endlessExchangeStillReachesItsTimer() {
  const server = net.createServer((socket) => socket.on("error", () => {}).pipe(socket)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = net.connect(server.address().port, "127.0.0.1");
  client.pipe(client).write("ping");
  await sleep(5);
  console.log("stopped", client.bytesRead > 1000);
  client.destroy();
  server.close();
}

async function main() {
  await exchange({ port: 0, host: "localhost" });
  await exchange({ port: 0, host: "::1" });
  await exchange({ path: `\0tickloop-test-${process.pid}` });
  await endlessExchangeStillReachesItsTimer();
}
main();
