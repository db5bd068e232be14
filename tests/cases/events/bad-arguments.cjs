// Bad arguments and receivers get Node's errors.
const events = require("node:events");

const target = new EventTarget();
const attempts = [
  () => new Event(),
  () => new Event("a", 1),
  () => new CustomEvent(),
  () => Event.prototype.type,
  () => CustomEvent.prototype.detail,
  () => target.addEventListener("a"),
  () => target.addEventListener("a", 1),
  () => target.addEventListener("a", {}, "once"),
  () => target.addEventListener("a", {}, { signal: null }),
  () => target.addEventListener(Symbol(), {}),
  () => target.removeEventListener("a", 1),
  () => target.dispatchEvent(),
  () => target.dispatchEvent({ type: "a" }),
  () => target.dispatchEvent.call({}, new Event("a")),
  () => new AbortSignal(),
  () => AbortSignal.prototype.aborted,
  () => AbortSignal.timeout(),
  () => AbortSignal.timeout(-1),
  () => AbortSignal.timeout(1.5),
  () => AbortSignal.any(1),
  () => AbortSignal.any([{ aborted: true }]),
  () => DOMException.prototype.name,
  () => new events().on("a", {}),
  () => new events().setMaxListeners(Number.NaN),
  () => new events({ captureRejections: 1 }),
  () => events.getEventListeners({}),
  () => events.setMaxListeners(1, {}),
  () => events.addAbortListener(),
  () => events.on({}, "a"),
  () => events.on(target, "a", { highWaterMark: 0 }),
  () => events.on(target, "a").throw(1),
];
for (const attempt of attempts) {
  try {
    console.log("WRONG", attempt());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
