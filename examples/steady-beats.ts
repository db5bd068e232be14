// An interval that stays on its grid, however long the work between two beats takes.
import { setTimeout as sleep } from "node:timers/promises";
import { every } from "tickloop:timers";

const start = performance.now();
for await (const beat of every(100)) {
  console.log(`beat ${beat} at ${Math.round(performance.now() - start)} ms`);
  if (beat === 2) await sleep(250);
  if (beat >= 6) break;
}
