// AbortSignal.timeout() fires even if its listeners were removed meanwhile, and a pending one never holds the process open.
import { setTimeout as pause } from "node:timers/promises";

const noop = () => {};
const signals = {
  untouched: AbortSignal.timeout(10),
  listenerRemoved: AbortSignal.timeout(10),
  handlerCleared: AbortSignal.timeout(10),
  usedByFinishedWait: AbortSignal.timeout(10),
};
signals.listenerRemoved.addEventListener("abort", noop);
signals.listenerRemoved.removeEventListener("abort", noop);
signals.handlerCleared.onabort = noop;
signals.handlerCleared.onabort = null;
await pause(1, null, { signal: signals.usedByFinishedWait }).catch(noop);

await pause(40);
await pause(10);
for (const [name, signal] of Object.entries(signals)) console.log(name, signal.aborted, signal.reason?.name);

AbortSignal.timeout(3000).addEventListener("abort", () => console.log("WRONG: process waited for the signal"));
