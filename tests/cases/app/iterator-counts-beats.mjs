// flags: --profile app --clock virtual
// Beats are counted. However the iterator ends, it frees its timer and its listener.
import { getEventListeners } from "node:events";
import { setInterval as beats, setTimeout as sleep } from "node:timers/promises";

const start = Date.now();
const endings = {
  return: (iterator) => iterator.return("bye"),
  throw: (iterator) => iterator.throw("thrown"),
  abort: (iterator, control) => {
    control.abort("why");
    return iterator.next().catch((error) => error.cause);
  },
};
for (const [name, end] of Object.entries(endings)) {
  const control = new AbortController();
  const iterator = beats(10, "beat", { signal: control.signal });
  await iterator.next();
  await sleep(35);
  await iterator.next();
  await iterator.next();
  console.log(name, Date.now() - start, await end(iterator, control).catch((error) => error));
  console.log(process.getActiveResourcesInfo(), getEventListeners(control.signal, "abort"), await iterator.next());
}
const bad = beats(1, 0, { ref: 1 });
console.log(await bad.next().catch((error) => error.code), await bad.next());
