// A job queue: 100 jobs at a time, each under a time-out that it beats after one turn of the loop.
const { setImmediate: nextTurn } = require("node:timers/promises");
const total = Number(process.argv[2] ?? 100_000);
const BATCH = 1000;

(async () => {
  const { default: PQueue } = await import("p-queue");
  const queue = new PQueue({ concurrency: 100, timeout: 30_000 });
  const start = performance.now();
  for (let added = 0; added < total; added += BATCH) {
    await Promise.all(Array.from({ length: BATCH }, () => queue.add(() => nextTurn())));
  }
  console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / total }));
})();
