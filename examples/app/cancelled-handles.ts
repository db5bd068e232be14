// Handles from node:timers, cancelled before they run, beside a tick and a microtask that do run.
import { clearImmediate, clearTimeout, setImmediate, setTimeout } from "node:timers";

const timeout = setTimeout(() => console.log("the timeout ran"), 100);
const immediate = setImmediate(() => console.log("the immediate ran"));
console.log("timeout has ref:", timeout.unref().hasRef());
clearTimeout(timeout);
clearImmediate(immediate);

queueMicrotask(() => console.log("microtask"));
process.nextTick((word: string) => console.log(word), "tick");
