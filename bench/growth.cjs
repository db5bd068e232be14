// Growth: with N timers live, replace one at random. With "objects", plain objects of a timer's size stand in for the
// timers, which shows what cache misses and the collector cost by themselves.
const timers = require("node:timers");
const count = Number(process.argv[2]);
const total = 2_000_000;

const objects = {
  setTimeout: (callback, delay) => ({ callback, delay, args: undefined, repeat: null, slot: 0, flags: 0 }),
  clearTimeout(object) {
    object.callback = undefined;
  },
};
const { setTimeout, clearTimeout } = process.argv[3] === "objects" ? objects : timers;

let seed = 1;
function random(below) {
  seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
  return (seed >>> 4) % below;
}
function never() {
  throw new Error("a timer fired");
}
const arm = () => setTimeout(never, 3_600_000 + 1000 * random(1000));

const live = Array.from({ length: count }, arm);
const start = performance.now();
let replaced = 0;
(function turn() {
  for (let step = 0; step < 1000; step++, replaced++) {
    const index = random(count);
    clearTimeout(live[index]);
    live[index] = arm();
  }
  if (replaced < total) return void timers.setImmediate(turn);
  console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / total }));
  process.exit();
})();
