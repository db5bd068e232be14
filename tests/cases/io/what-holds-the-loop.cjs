// flags: --clock virtual
// Handles are listed under Node's names while they are referenced, but hold the loop only while they are read.
const net = require("node:net");
const { listening } = require("./support.cjs");

function show(label) {
  // Node also lists its standard output.
  const names = process.getActiveResourcesInfo().filter((name) => name !== "PipeWrap" && name !== "TTYWrap");
  console.log(label, names.sort().join(" "));
}

listening({ pauseOnConnect: true }).then(({ server, port }) => {
  const client = net.connect(port, "localhost", () => {
    setTimeout(() => {
      show("connected:");
      server.unref();
      client.unref();
      show("unref'd:");
    }, 50);
  });
  show("looking up:");
  client.on("connectionAttempt", () => process.nextTick(show, "connecting:"));
  client.setTimeout(60_000, () => console.log("WRONG: an idle timeout held the loop"));
});
process.on("exit", () => show("at exit:"));
