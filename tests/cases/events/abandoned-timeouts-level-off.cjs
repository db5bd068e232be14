// With no forced collection and in long turns, the heap stops growing. Kept, these timers would take over 100 MB.
const { setImmediate: nextTurn } = require("node:timers/promises");

async function main() {
  let peak = 0;
  for (let turn = 1; turn <= 300; turn++) {
    for (let count = 0; count < 2000; count++) AbortSignal.timeout(1e9);
    await nextTurn();
    if (turn % 20 === 0) peak = Math.max(peak, process.memoryUsage().heapTotal);
  }
  console.log(peak < 50e6 ? "level" : `grew to ${peak} bytes`);
}
main();
