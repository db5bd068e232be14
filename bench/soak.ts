// Mixes every kind of timer work for ten minutes, or the given number, and fails if resident memory keeps growing.
//
//     build/tickloop bench/soak.ts [MINUTES]
import { setInterval as beats, setTimeout as sleep } from "node:timers/promises";

const minutes = Number(process.argv[2] ?? 10);
const PERIODS = 10;
const ALLOWED_GROWTH = 1.25;

const longLived = new AbortController();
const watchdogs = Array.from({ length: 10_000 }, () => setTimeout(fail, 600_000).unref());
const unread = beats(1);
await unread.next();

function fail(): never {
  throw new Error("a timer fired that should not have");
}

async function request(index: number): Promise<void> {
  watchdogs[index % watchdogs.length].refresh();
  const guard = Number(setTimeout(fail, 600_000 + (index % 1000)));
  const cancel = new AbortController();
  const signal = AbortSignal.any([longLived.signal, cancel.signal, AbortSignal.timeout(3_600_000)]);
  const cancelled = sleep(600_000, undefined, { signal }).then(fail, () => {});
  await sleep(1 + (index % 3), undefined, { signal: longLived.signal });
  await new Promise((resolve) => setImmediate(resolve));
  cancel.abort();
  await cancelled;
  clearTimeout(guard);
}

let requests = 0;
const peaks: number[] = [];
for (let period = 1; period <= PERIODS; period++) {
  const end = performance.now() + (minutes * 60_000) / PERIODS;
  let peak = 0;
  while (performance.now() < end) {
    await Promise.all(Array.from({ length: 200 }, () => request(requests++)));
    peak = Math.max(peak, process.memoryUsage.rss() / 2 ** 20);
    await sleep(10);
  }
  peaks.push(peak);
  console.log(`${requests.toLocaleString("en")} requests: ${peak.toFixed(0)} MiB`);
}

await unread.return(undefined);

const growth = Math.max(...peaks.slice(-3)) / Math.max(...peaks.slice(0, 3));
console.log(`The last peak over the first: ${growth.toFixed(2)}`);
process.exitCode = growth <= ALLOWED_GROWTH ? 0 : 1;
