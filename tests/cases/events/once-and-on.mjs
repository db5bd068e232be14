// once() and on() wait on emitters and targets, end on an error or an abort, and apply back-pressure.
import { EventEmitter, on, once } from "node:events";

const show = (promise) => promise.then(console.log, (error) => console.log(error.name, error.message, error.cause));
const emitter = new EventEmitter();
const target = new EventTarget();

queueMicrotask(() => emitter.emit("ready", 1, 2));
await show(once(emitter, "ready"));
queueMicrotask(() => target.dispatchEvent(new Event("ready")));
console.log((await once(target, "ready"))[0].type);
await show(once(emitter, "ready", { signal: AbortSignal.abort("early") }));

const failing = on(emitter, "data");
emitter.emit("data", "buffered");
emitter.emit("error", new Error("failed"));
for (let read = 0; read < 3; read++) await show(failing.next());

const controller = new AbortController();
controller.signal.addEventListener("abort", (event) => event.stopImmediatePropagation());
const aborted = on(emitter, "data", { signal: controller.signal });
const waits = [once(emitter, "data", { signal: controller.signal }), aborted.next(), aborted.next()];
controller.abort("late");
for (const wait of waits) await show(wait);

emitter.pause = () => console.log("pause");
emitter.resume = () => console.log("resume");
const throttled = on(emitter, "data", { close: ["end"], highWaterMark: 2, lowWaterMark: 2 });
for (const value of [1, 2, 3, 4]) emitter.emit("data", value);
for await (const [value] of throttled) {
  console.log(value);
  if (value === 4) emitter.emit("end");
}
console.log(emitter.eventNames());
