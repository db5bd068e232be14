// An emitter runs the listeners that it had when the event began, in order, and announces each addition and removal.
const EventEmitter = require("node:events");

const emitter = new EventEmitter();
const named = (name) => Object.defineProperty((...args) => console.log(name, args), "name", { value: name });
const [first, second, third] = ["first", "second", "third"].map(named);
emitter.on("removeListener", (type, listener) => console.log("removed", type, listener.name));
emitter.on("newListener", (type, listener) => console.log("adding", type, listener.name, emitter.listenerCount(type)));

emitter.on("data", second).once("data", third).prependOnceListener("data", first).on("data", second);
console.log(emitter.listeners("data"), emitter.rawListeners("data")[0].listener);
console.log(emitter.listenerCount("data"), emitter.listenerCount("data", second), emitter.eventNames());
emitter.prependListener("data", function remover() {
  this.off("data", second);
});
console.log(emitter.emit("data", 1, 2), emitter.emit("data", 3), emitter.emit("toString"));
emitter.on("other", first).once("other", second).removeAllListeners();
console.log(emitter._events, emitter._eventsCount);

emitter.once("nested", () => emitter.emit("nested", "inner")).once("nested", first);
emitter.emit("nested", "outer");
