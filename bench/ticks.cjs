// Ticks and microtasks: 100 chains, each going from a tick to a microtask to a promise reaction and round again.
const total = Number(process.argv[2] ?? 3_000_000);
const resolved = Promise.resolve();
const start = performance.now();
let steps = 0;

function tick() {
  if (++steps < total) queueMicrotask(microtask);
}
function microtask() {
  if (++steps < total) resolved.then(reaction);
}
function reaction() {
  if (++steps < total) process.nextTick(tick);
}

for (let chain = 0; chain < 100; chain++) process.nextTick(tick);
setImmediate(() => console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / steps })));
