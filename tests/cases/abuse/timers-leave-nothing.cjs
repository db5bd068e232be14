// flags: --expose-gc --clock virtual
// What is left on the heap after tenfold work is what was left after the usual amount.
const { setInterval: beats, setTimeout: sleep } = require("node:timers/promises");
const USUAL = 20_000;
const nothing = () => {};

const unread = beats(1);
const kinds = {
  "arm and clear": () => clearTimeout(setTimeout(nothing, 60_000)),
  "arm and fire": () => setTimeout(nothing, 1),
  "clear by id": () => clearTimeout(Number(setTimeout(nothing, 60_000))),
  "fire with an id": () => Number(setTimeout(nothing, 1)),
  "cleared immediates": () => clearImmediate(setImmediate(nothing)),
};

async function heapAfter(work, count) {
  for (let done = 0; done < count; done += 1000) {
    for (let step = 0; step < 1000; step++) work();
    // The iterator that nobody reads gets a beat for every ten operations.
    await sleep(100);
  }
  // The first collection can find a stale pointer to what has just been dropped.
  gc();
  await sleep(1);
  gc();
  return process.memoryUsage().heapUsed;
}

(async () => {
  await unread.next();
  for (const [name, work] of Object.entries(kinds)) {
    const usual = await heapAfter(work, USUAL);
    const bytesEach = ((await heapAfter(work, 10 * USUAL)) - usual) / (10 * USUAL);
    console.log(name, bytesEach < 2 ? "is flat" : `leaks ${bytesEach} bytes`);
  }
  await unread.return();
})();
