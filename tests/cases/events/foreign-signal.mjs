// A polyfill's signal works wherever a signal is taken, and is left with no listener.
import { EventEmitter, once } from "node:events";

const listeners = new Set();
const signal = {
  aborted: false,
  reason: "foreign",
  addEventListener: (_type, listener) => listeners.add(listener),
  removeEventListener: (_type, listener) => listeners.delete(listener),
};
const emitter = new EventEmitter();
const finished = once(emitter, "done", { signal });
emitter.emit("done");
await finished;
console.log(listeners.size);

const cancelled = once(emitter, "done", { signal });
signal.aborted = true;
for (const listener of listeners) {
  listeners.delete(listener);
  listener();
}
await cancelled.catch((error) => console.log(error.code, error.cause, listeners.size));
