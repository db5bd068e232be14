// flags: --profile app --clock virtual
// Immediates, promise timers and timeout signals count, a refusal names the limit, and a timer that ends makes room.
import { setTimeout as handle } from "node:timers";
import { setInterval as beats, setTimeout as sleep } from "node:timers/promises";

const fired = handle(() => {}, 1);
await sleep(5);
const signal = AbortSignal.timeout(50);
signal.onabort = () => {};
const first = sleep(10);
setImmediate(() => setImmediate(() => console.log("an immediate replaced itself")));
setTimeout(() => setTimeout(() => console.log("a timeout replaced itself"), 1), 1);
let ran = 0;
for (let count = 4; count < 4096; count++) setTimeout(() => ran++, 100);

const attempts = [
  () => setInterval(() => {}, 1),
  () => setImmediate(() => {}),
  () => AbortSignal.timeout(1),
  () => fired.refresh(),
  () => sleep(1),
  () => beats(1).next(),
];
const refusals = await Promise.allSettled(attempts.map(async (attempt) => attempt()));
console.log(refusals.map(({ reason }) => reason?.code === "ERR_TIMER_LIMIT").join(" "));
console.log(String(refusals[0].reason));
await first;
await sleep(200);
console.log(ran, signal.aborted);

for (const arm of [(...args) => setInterval(() => {}, 1, ...args), (...args) => setImmediate(() => {}, ...args)]) {
  try {
    arm(...new Array(1025));
  } catch (error) {
    console.log(String(error));
  }
}
