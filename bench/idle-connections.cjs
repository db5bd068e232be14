// How late 5 ms timers run in an HTTP server, first with no connections and then with 10,000 idle ones, or the given
// number. Each has been used once, has a keep-alive timer, and must still answer at the end. It runs on Node too.
//
//     build/tickloop bench/idle-connections.cjs [CONNECTIONS]
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { createServer } = require("node:http");
const { connect } = require("node:net");

const count = Number(process.argv[2] ?? 10_000);
const DELAY_MS = 5;
const TIMERS = 1000;
const AT_ONCE = 100;

async function measure(connections) {
  const began = process.cpuUsage();
  const late = [];
  while (late.length < TIMERS) {
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    late.push(performance.now() - start - DELAY_MS);
  }
  const { user, system } = process.cpuUsage(began);
  late.sort((left, right) => left - right);
  const times = [0, 0.5, 0.99, 1].map((share) => late[Math.floor(share * (TIMERS - 1))].toFixed(3));
  const memory = (process.memoryUsage.rss() / 2 ** 20).toFixed(0);
  console.log(
    `| ${connections} | ${times.join(" | ")} | ${((user + system) / TIMERS).toFixed(0)} µs | ${memory} MiB |`,
  );
}

async function serve() {
  let connections = 0;
  const server = createServer({ keepAliveTimeout: 600_000 }, (_request, response) => response.end("hello"));
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const clients = fork(__filename, [count, server.address().port]);
  clients.on("exit", (status) => process.exit(status ?? 1));
  const haveEachAsk = () => clients.send("ask") && once(clients, "message");
  await once(clients, "message");

  console.log(
    "| Idle connections | Least lateness, ms | Median | 99th percentile | Most | Processor per timer | Memory |",
  );
  console.log("| --- | --- | --- | --- | --- | --- | --- |");
  await measure(connections);
  await haveEachAsk();
  await measure(connections);
  await haveEachAsk();
  console.log(`All ${connections} answered again.`);
  clients.disconnect();
}

function holdConnections(port) {
  const sockets = [];
  async function ask(index) {
    sockets[index] ??= connect(port, "127.0.0.1").on("end", () => process.exit(1));
    sockets[index].write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
    await once(sockets[index], "data");
  }
  process.on("disconnect", () => process.exit());
  process.on("message", async () => {
    let next = 0;
    const askInTurn = async () => {
      while (next < count) await ask(next++);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, askInTurn));
    process.send("done");
  });
  process.send("ready");
}

if (process.send === undefined) serve();
else holdConnections(Number(process.argv[3]));
