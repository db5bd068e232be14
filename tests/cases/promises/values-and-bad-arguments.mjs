// The promise forms resolve with their value, and reject, never throw, for bad arguments.
import { scheduler, setImmediate, setInterval, setTimeout } from "node:timers/promises";

console.log(await setTimeout(1, "a"), await setTimeout(), await setImmediate("b"), await scheduler.wait(1));
console.log(await scheduler.yield(), await setTimeout(1, Promise.resolve("unwrapped")));
const show = (promise) => promise.catch((error) => console.log(String(error)));
await show(setTimeout("1"));
await show(setInterval(null).next());
for (const options of [null, 1, [], { signal: {} }, { signal: null }, { ref: 0 }]) {
  await show(setTimeout(1, 0, options));
  await show(setImmediate(0, options));
  await show(setInterval(1, 0, options).next());
  await show(scheduler.wait(1, options));
}
for (const misuse of [() => new scheduler.constructor(), () => scheduler.yield.call({})]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code);
  }
}
