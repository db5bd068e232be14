// A wait that was a signal's only listener behaves the same once the signal has others, or is looked at.
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const countOf = (signal) => getEventListeners(signal, "abort").length;
const outcomeOf = (wait) => wait.catch((error) => error.code);

const joiners = {
  nothing() {},
  "a count": countOf,
  "a listener": (signal) => signal.addEventListener("abort", (event) => event.stopImmediatePropagation()),
  "a handler": (signal) => (signal.onabort = () => {}),
  "another wait": (signal) => outcomeOf(sleep(60_000, "late", { signal })),
  "a follower": (signal) => AbortSignal.any([signal]),
};

for (const [name, join] of Object.entries(joiners)) {
  const controller = new AbortController();
  const { signal } = controller;
  await sleep(1, undefined, { signal });
  const finishing = sleep(1, "finished", { signal });
  join(signal);
  const finished = await finishing;
  const left = countOf(signal);
  controller.abort();

  const second = new AbortController();
  const aborted = outcomeOf(sleep(60_000, "late", { signal: second.signal }));
  join(second.signal);
  second.abort();
  console.log(`${name}: ${finished}, ${left} left; ${await aborted}, ${countOf(second.signal)} left`);
}

const { signal } = new AbortController();
const wait = outcomeOf(sleep(60_000, "late", { signal }));
signal.dispatchEvent(new Event("abort"));
console.log(await wait, signal.aborted, countOf(signal));
