// An AsyncLocalStorage store follows ticks, microtasks, timers, awaits and a timeout signal.
import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";

const request = new AsyncLocalStorage();
const through = (schedule) => new Promise((resolve) => schedule(() => resolve(request.getStore())));

const seen = await Promise.all(
  ["red", "blue"].map((name) =>
    request.run(name, async () => {
      const stores = await Promise.all([
        through(process.nextTick),
        through(queueMicrotask),
        through(setImmediate),
        through((callback) => setTimeout(callback, 5)),
        through((callback) => (AbortSignal.timeout(5).onabort = callback)),
        sleep(100).then(() => request.getStore()),
      ]);
      return [...stores, request.getStore()].join(" ");
    }),
  ),
);
console.log(seen.join("\n"));
console.log("outside", request.getStore());
