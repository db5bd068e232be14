// A promise delay, then an async interval that is left with `break`, then a turn given back to the host.
import { setInterval as beats, scheduler, setTimeout as sleep } from "node:timers/promises";

console.log(await sleep(100, "ready"));

let count = 0;
for await (const label of beats(50, "beat")) {
  console.log(label, ++count);
  if (count === 3) break;
}

await scheduler.yield();
console.log("finished");
