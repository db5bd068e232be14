// flags: --clock virtual
// Unread beats are all handed out, even after an abort, and return() waits behind a pending read.
import { setInterval, setTimeout } from "node:timers/promises";

const control = new AbortController();
const beats = setInterval(100, "beat", { signal: control.signal });
await beats.next();
await setTimeout(350);
control.abort();
try {
  for await (const beat of beats) console.log(beat);
} catch (error) {
  console.log(error.name);
}

const slow = setInterval(50, "slow");
await Promise.all([slow.next().then(console.log), slow.return("returned").then(console.log)]);
