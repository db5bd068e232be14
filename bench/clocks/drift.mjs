// How far from its grid an interval of 10 ms is after 200 beats.
import { setInterval } from "node:timers/promises";

const every = process.argv[2] === "every" ? (await import("tickloop:timers")).every : setInterval;

async function drift(total) {
  const start = performance.now();
  let beats = 0;
  for await (const beat of every(10)) {
    beats = beat ?? beats + 1;
    if (beats >= total) return performance.now() - start - beats * 10;
  }
}

// The grid begins at the first read, so compiling the code before that read would count as drift.
await drift(1);
const ms = await drift(200);
console.log(JSON.stringify({ ms }));
