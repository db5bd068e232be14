// flags: --expose-gc
// Signals from timeout() and any() are collected unless something listens to them and they can still abort.
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const COUNT = 200;
const longLived = new AbortController();
let heard = 0;
const listener = () => heard++;
function listened(signal) {
  signal.addEventListener("abort", listener);
  return signal;
}
function noLongerListened(signal) {
  listened(signal).removeEventListener("abort", listener);
  return signal;
}
function targetWithSignalOption() {
  const target = new EventTarget();
  target.addEventListener("data", () => target, { signal: longLived.signal });
  return target;
}

const kinds = {
  "abandoned timeout": () => AbortSignal.timeout(1e6),
  "timeout no longer listened to": () => noLongerListened(AbortSignal.timeout(1e6)),
  "abandoned any": () => AbortSignal.any([longLived.signal, AbortSignal.timeout(1e6)]),
  "any no longer listened to": () => noLongerListened(AbortSignal.any([longLived.signal])),
  "listened any of a lost controller": () => listened(AbortSignal.any([new AbortController().signal])),
  "target with the signal option": targetWithSignalOption,
  "listened any": () => listened(AbortSignal.any([AbortSignal.any([longLived.signal])])),
};
for (const [name, make] of Object.entries(kinds)) {
  const references = Array.from({ length: COUNT }, () => new WeakRef(make()));
  for (let round = 0; round < 3; round++) {
    await sleep(1);
    gc();
  }
  // The collector scans the stack conservatively, so a few may stay.
  console.log(name, references.filter((reference) => reference.deref()).length < COUNT / 2 ? "collected" : "kept");
}
console.log(getEventListeners(longLived.signal, "abort").length < COUNT / 2);
longLived.abort();
console.log("heard", heard);

listened(AbortSignal.timeout(30));
listened(AbortSignal.any([AbortSignal.timeout(30)]));
const polled = AbortSignal.any([AbortSignal.timeout(30)]);
await sleep(1);
gc();
await sleep(60);
console.log("heard", heard, polled.reason.name);
