// Mistakes get Node's errors. The overlong name is refused before any query is sent.
const { once } = require("node:events");
const net = require("node:net");

const mistakes = [
  () => net.connect({}),
  () => net.connect(70_000),
  () => net.connect({ port: " " }),
  () => net.connect({ port: true }),
  () => net.connect({ port: 1, host: "a\0b" }),
  () => net.connect({ port: 1, localAddress: "nowhere" }),
  () => net.connect({ port: 1, lookup: 5 }),
  () => net.connect({ path: 5 }),
  () => net.createServer(1),
  () => net.createServer().listen(1.5),
  () => net.createServer().listen({}),
  () => net.createServer().listen({ port: 0, host: "127.0.0.1", signal: 1 }),
  () => new net.Socket({ objectMode: true }),
  () => new net.Socket().setTimeout(-1),
  () => new net.Socket().setTimeout("1"),
  () => net.setDefaultAutoSelectFamilyAttemptTimeout(0),
  () => process.kill("me"),
  () => process.kill(process.pid, "SIGNOTHING"),
  () => process.kill(process.pid, 999),
  () => process.on("SIGKILL", () => {}),
];
for (const mistake of mistakes) {
  try {
    mistake();
    console.log("WRONG: no error from", String(mistake));
  } catch (error) {
    console.log(String(error));
  }
}

async function show(emitter) {
  const [error] = await once(emitter, "error");
  console.log(JSON.stringify([error.message, Object.entries(error).sort().join(" ")]).replace(/x{100,}/g, "xxx"));
}

async function main() {
  await show(net.connect("/no/such/socket"));
  await show(net.connect(`/tmp/${"x".repeat(200)}`));
  await show(net.connect(1, "x".repeat(300)));
  await show(net.createServer().listen("/no/such/socket"));
  await show(net.createServer().listen(`/tmp/${"x".repeat(200)}`));
}
main();
