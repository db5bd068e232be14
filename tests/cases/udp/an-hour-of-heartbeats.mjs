// flags: --clock virtual
import dgram from "node:dgram";
import { once } from "node:events";

const collector = dgram.createSocket("udp4").bind(0, "127.0.0.1");
const reporter = dgram.createSocket("udp4").bind(0, "127.0.0.1");
await once(collector, "listening");
const start = performance.now();
const beat = () => reporter.send(`${performance.now()}`, collector.address().port, "127.0.0.1");
const beating = setInterval(beat, 60_000);
beat();

let count = 0;
collector.on("message", (sentAt) => {
  if (count++ > 0 && Number(sentAt) !== performance.now()) console.log("a message took time");
  if (count <= 60) return;
  console.log(Math.round((performance.now() - start) / 60_000), "minutes");
  clearInterval(beating);
  collector.close();
  reporter.close();
});
