// flags: --clock virtual
// every() takes a fractional period, a signal and `ref`, and rejects a period that it cannot keep.
import { every } from "tickloop:timers";

const start = performance.now();
const control = new AbortController();
setTimeout(() => control.abort("enough"), 8);
try {
  for await (const beat of every(2.5, { signal: control.signal })) console.log(beat, performance.now() - start);
} catch (error) {
  console.log(error.name, error.cause, performance.now() - start);
}
for (const period of [0, NaN, "5"])
  await every(period)
    .next()
    .catch((error) => console.log(error.code));
every(10, { ref: false })
  .next()
  .then(() => console.log("WRONG"));
