import { lookUp } from "host:scores";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";

for (const player of ["red", "green", "violet"]) {
  console.log(player, await lookUp(player));
  await setImmediate();
  await setImmediate();
  await sleep(10);
}
