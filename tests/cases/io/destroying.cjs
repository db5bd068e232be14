// What becomes of writes, and of the other end, when a socket is destroyed.
const net = require("node:net");
const { closed, listening, pair } = require("./support.cjs");

function report(label) {
  return (error) => console.log(label, error?.code, error?.syscall, error?.message);
}

async function main() {
  const stuck = await pair({ pauseOnConnect: true });
  stuck.client.write(Buffer.alloc(30_000_000), report("in progress:"));
  stuck.client.write("x", report("buffered:"));
  console.log("close", await closed(stuck.client.destroy()));
  stuck.accepted.destroy();

  const reset = await pair();
  reset.client.resetAndDestroy();
  console.log("close", await closed(reset.accepted.on("error", report("reset:"))));

  const resetAfterData = await pair();
  resetAfterData.client.write("last words");
  resetAfterData.client.resetAndDestroy();
  resetAfterData.accepted.on("data", (data) => console.log(`${data}`));
  await closed(resetAfterData.accepted.on("error", report("reset after data:")));

  const ending = await pair();
  await closed(ending.client.end(report("ending:")).destroy());

  const { server, port } = await listening();
  const early = net.connect(port, "127.0.0.1");
  early.write("x", report("early:"));
  await closed(early.destroy());

  const controller = new AbortController();
  const aborted = net.connect({ port, host: "127.0.0.1", signal: controller.signal }, () => controller.abort());
  await closed(aborted.on("error", report("signal:")));
  await closed(net.connect({ port, host: "127.0.0.1", signal: controller.signal }).on("error", report("aborted:")));

  aborted.connect(port, "127.0.0.1", () => {
    console.log("connected again:", aborted.destroyed, aborted.readyState);
    aborted.destroySoon();
  });
  await closed(aborted);
  await closed(new net.Socket().on("error", report("never connected:")).end("x"));
  server.close();
}
main();
