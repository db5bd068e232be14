// flags: --clock virtual
// undici's default time-outs, each at its exact time. Those of the script's own making do not count against the server.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { serveRaw, show } from "./support/servers.mjs";

async function timed(label, action) {
  const start = Date.now();
  await show(label, action);
  console.log(`  after ${Date.now() - start} ms`);
}

const CHUNKED = "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n";

const silent = await serveRaw(() => {});
await timed("no head", () => fetch(silent));

const trickling = await serveRaw(async (_text, socket) => {
  socket.write(CHUNKED);
  await sleep(200_000);
  socket.write("1\r\na\r\n");
});
await timed("stalled body", async () => (await fetch(trickling)).text());

const patient = await serveRaw((text, socket) => text.endsWith("0\r\n\r\n") && socket.end(`${CHUNKED}0\r\n\r\n`));
async function* slowly() {
  yield "a";
  await sleep(3_600_000);
}
await timed(
  "slow upload",
  async () => (await fetch(patient, { method: "POST", body: slowly(), duplex: "half" })).status,
);

const large = await serveRaw((_text, socket) => socket.end(`HTTP/1.1 200 OK\r\n\r\n${"a".repeat(500_000)}`));
await timed("slow reader", async () => {
  const response = await fetch(large);
  await sleep(3_600_000);
  return (await response.text()).length;
});

for (const hint of ["", "timeout=30", "timeout=2", "timeout=9999"]) {
  const hungUp = Promise.withResolvers();
  const origin = await serveRaw((_text, socket) => {
    socket.ref().write(`HTTP/1.1 204 OK\r\nkeep-alive: ${hint}\r\n\r\n`);
    hungUp.resolve(once(socket, "close"));
  });
  await fetch(origin);
  await timed(`idle with "${hint}"`, () => hungUp.promise.then(() => "closed"));
}
