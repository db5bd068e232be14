// An `abort` event cuts a wait short even when a script dispatches it, and the signal itself is not aborted.
import { setInterval, setTimeout } from "node:timers/promises";

const { signal } = new AbortController();
const waits = [setTimeout(1000, "late", { signal }), setInterval(1000, "late", { signal }).next()];
signal.dispatchEvent(new Event("abort"));
for (const { reason } of await Promise.allSettled(waits)) console.log(reason?.code);
