// An abort, before or during a wait, rejects with AbortError, and stopImmediatePropagation cannot hide it.
import { scheduler, setImmediate, setInterval, setTimeout } from "node:timers/promises";

const waits = [
  (signal) => setTimeout(60_000, 0, { signal }),
  (signal) => setImmediate(0, { signal }),
  (signal) => setInterval(60_000, 0, { signal }).next(),
  (signal) => scheduler.wait(60_000, { signal }),
];
const show = ({ name, code, message, cause }) => console.log(name, code, message, cause);
for (const wait of waits) {
  await wait(AbortSignal.abort("before")).catch(show);
  const control = new AbortController();
  control.signal.addEventListener("abort", (event) => event.stopImmediatePropagation());
  const waiting = wait(control.signal);
  control.abort("during");
  await waiting.catch(show);
}
