// Ticks alone: 100 chains, in which each tick queues the next.
const total = Number(process.argv[2] ?? 3_000_000);
const start = performance.now();
let steps = 0;

function tick() {
  if (++steps < total) process.nextTick(tick);
}

for (let chain = 0; chain < 100; chain++) process.nextTick(tick);
setImmediate(() => console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / steps })));
