// How far from its grid an interval of 10 ms is after 200 beats.
import { setInterval } from "node:timers/promises";

const every = process.argv[2] === "every" ? (await import("tickloop:timers")).every : setInterval;
const start = performance.now();
let beats = 0;
for await (const beat of every(10)) {
  beats = beat ?? beats + 1;
  if (beats >= 200) break;
}
console.log(JSON.stringify({ ms: performance.now() - start - beats * 10 }));
