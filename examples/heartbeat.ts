// A heartbeat that ticks while the real work goes on, and does not delay the exit.
import { setTimeout as sleep } from "node:timers/promises";

let beats = 0;
setInterval(() => console.log(`heartbeat ${++beats}`), 200).unref();

await sleep(700);
console.log("work done");
