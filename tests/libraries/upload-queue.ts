// p-queue: prioritised uploads with a concurrency cap, a per-task timeout, cancellation and a rate limit.
import PQueue from "p-queue";
import { setTimeout as sleep } from "node:timers/promises";

interface Upload {
  name: string;
  priority: number;
}
const uploads: Upload[] = [
  { name: "logs.tar", priority: 0 },
  { name: "index.html", priority: 9 },
  { name: "app.js", priority: 5 },
  { name: "photo.png", priority: 1 },
];

const queue = new PQueue({ concurrency: 2, autoStart: false });
let active = 0,
  peak = 0;
const results = uploads.map(({ name, priority }) =>
  queue.add(
    async (): Promise<string> => {
      console.log("start", name);
      peak = Math.max(peak, ++active);
      await sleep(10);
      active--;
      return name.toUpperCase();
    },
    { priority },
  ),
);
console.log("queued", queue.size, "paused", queue.isPaused);
queue.start();
console.log(await Promise.all(results), { peak });

await queue
  .add(() => new Promise<never>(() => {}), { timeout: 20 })
  .catch((error: Error) => console.log("stalled upload:", error.name));

const cancel = new AbortController();
const big = queue.add(({ signal }) => sleep(60_000, null, { signal }), { signal: cancel.signal });
setTimeout(() => cancel.abort(new Error("user cancelled")), 5);
await big.catch((error: Error) => console.log("big upload:", error.message));

const limited = new PQueue({ intervalCap: 2, interval: 40 });
const began = performance.now();
const order: number[] = [];
for (let i = 1; i <= 6; i++)
  void limited.add(() => {
    order.push(i);
  });
await limited.onIdle();
console.log(order, "rate limited:", performance.now() - began >= 60);
