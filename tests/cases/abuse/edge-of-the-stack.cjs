// flags: --clock virtual
// At every depth near a stack overflow, a timer call either happens whole or throws and changes nothing.
let expected = 0;
let fired = 0;
let overflows = 0;
const count = () => fired++;
const spare = Array.from({ length: 3000 }, () => setTimeout(count, 50));
const spareImmediates = Array.from({ length: 3000 }, () => setImmediate(count));
expected += 6000;
for (const timer of spare) Number(timer);

// Each operation returns by how much it changes the number of callbacks to come.
const operations = [
  () => setTimeout(count, 5) && 1,
  () => setImmediate(count) && 1,
  () => process.nextTick(count) ?? 1,
  () => queueMicrotask(count) ?? 1,
  () => spare[0].refresh().unref() && 0,
  () => {
    clearTimeout(spare[spare.length - 1]);
    spare.length--;
    return -1;
  },
  () => {
    clearImmediate(spareImmediates[spareImmediates.length - 1]);
    spareImmediates.length--;
    return -1;
  },
];
for (const operation of operations) {
  let successes = 0;
  (function descend() {
    try {
      descend();
    } catch {}
    if (successes >= 1500) return;
    try {
      const change = operation();
      expected += change;
      successes++;
    } catch {
      overflows++;
    }
  })();
}
setTimeout(() => console.log(fired === expected, overflows > 0, process.getActiveResourcesInfo()), 100);
