// Events and signals keep working after a script deletes globals and empties prototypes.
const { log } = console;
const { ownKeys, deleteProperty } = Reflect;
const victims = [Array, Map, Set, WeakMap, WeakRef, FinalizationRegistry, Function].map((type) => type.prototype);
for (const name of ["Map", "Set", "WeakRef", "FinalizationRegistry", "Reflect"]) delete globalThis[name];
const { EventEmitter } = require("node:events");
for (let index = 0; index < victims.length; index++) {
  const keys = ownKeys(victims[index]);
  for (let key = 0; key < keys.length; key++) deleteProperty(victims[index], keys[key]);
}

const emitter = new EventEmitter();
emitter.on("data", log).once("data", log).emit("data", "emitted");
const controller = new AbortController();
const target = new EventTarget();
target.addEventListener("data", (event) => log(event.detail), { signal: controller.signal });
target.dispatchEvent(new CustomEvent("data", { detail: "dispatched" }));
AbortSignal.any([controller.signal, AbortSignal.timeout(1000)]).onabort = (event) => log(event.target.reason.name);
controller.abort();
target.dispatchEvent(new CustomEvent("data", { detail: "WRONG" }));
