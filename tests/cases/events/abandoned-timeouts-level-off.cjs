// With no forced collection and in long turns, the heap stops growing. Kept, these timers would take over 100 MB.
const { setImmediate: nextTurn } = require("node:timers/promises");

async function main() {
  let peak = 0;
  for (let turn = 1; turn <= 600; turn++) {
    for (let count = 0; count < 2000; count++) AbortSignal.timeout(1e9);
    await nextTurn();
    if (turn % 20 === 0) peak = Math.max(peak, process.memoryUsage().heapTotal);
  }
  // The usual peak is 30 MB, and half as much again when the collector falls behind.
  console.log(peak < 85e6 ? "level" : `grew to ${peak} bytes`);
}
main();
