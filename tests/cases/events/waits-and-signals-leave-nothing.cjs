// flags: --expose-gc --clock virtual
// Ten times the work leaves no more memory in use, though one signal lives through all of it.
const { getEventListeners, once } = require("node:events");
const { setImmediate: nextTurn, setTimeout: sleep } = require("node:timers/promises");

const USUAL = 3000;
/** Less than the smallest object. */
const ALLOWED_BYTES_EACH = 15;
const { signal } = new AbortController();
const ignore = () => {};

function abortedSleep() {
  const controller = new AbortController();
  const wait = sleep(1e6, 0, { signal: AbortSignal.any([signal, controller.signal]) });
  controller.abort();
  return wait.catch(ignore);
}

function heardEvent() {
  const target = new EventTarget();
  const heard = once(target, "data", { signal });
  target.dispatchEvent(new Event("data"));
  return heard;
}

const workloads = {
  "finished sleeps": () => sleep(1, 0, { signal }),
  "aborted sleeps": abortedSleep,
  "finished once": heardEvent,
  "abandoned any": () => AbortSignal.any([signal]),
  "abandoned timeouts": () => AbortSignal.any([signal, AbortSignal.timeout(1e9)]),
};

async function repeat(batches, operation) {
  for (let batch = 0; batch < batches; batch++) {
    for (let count = 0; count < USUAL; count++) await operation();
    await nextTurn();
  }
}

/** A finalizer frees an abandoned signal's timer in a later turn, so this collects until the heap fits, or gives up. */
async function bytesInUse(goal) {
  for (let round = 0; ; round++) {
    gc();
    const { heapUsed } = process.memoryUsage();
    if (heapUsed < goal || round === 200) return heapUsed;
    await nextTurn();
  }
}

async function main() {
  for (const [name, operation] of Object.entries(workloads)) {
    await repeat(1, operation);
    const goal = (await bytesInUse(Infinity)) + 10 * USUAL * ALLOWED_BYTES_EACH;
    await repeat(10, operation);
    console.log(name, (await bytesInUse(goal)) < goal ? "flat" : "LEAK");
  }
  console.log(getEventListeners(signal, "abort").length);
}
main();
