import { once } from "node:events";
import { isMainThread, markAsUntransferable, receiveMessageOnPort } from "node:worker_threads";

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.message);
  }
}

const { port1, port2 } = new MessageChannel();
port2.postMessage({ when: new Date(0) });
console.log(isMainThread, receiveMessageOnPort(port1), receiveMessageOnPort(port1));

// Each message is a callback of its own, with a checkpoint.
const heardLast = Promise.withResolvers();
port1.on("message", (value) => {
  console.log("message", value);
  if (value === undefined) setImmediate(heardLast.resolve);
  queueMicrotask(() => console.log("  its microtask"));
  process.nextTick(() => console.log("  its tick"));
});
port2.postMessage(1);
port2.postMessage(undefined);
console.log(process.getActiveResourcesInfo().includes("MessagePort"), port1.listenerCount("message"));
await heardLast.promise;
port1.removeAllListeners("message");

const inner = new MessageChannel();
const memory = new ArrayBuffer(4);
attempt(() => port2.postMessage(inner.port1));
attempt(() => port2.postMessage(0, [port2]));
attempt(() => port2.postMessage(Symbol("no"), [inner.port1, memory]));
attempt(() => port2.postMessage(0, [inner.port1, inner.port1]));
const kept = new ArrayBuffer(1);
markAsUntransferable(kept);
attempt(() => port2.postMessage(kept, [kept]));

inner.port2.postMessage("sent before the transfer");
port2.postMessage({ port: inner.port1, memory }, { transfer: [inner.port1, memory] });
const event = await new Promise((resolve) => port1.addEventListener("message", resolve, { once: true }));
console.log(
  memory.byteLength,
  event.data.memory.byteLength,
  event.ports[0] === event.data.port,
  event.target === port1,
);
console.log(await once(event.data.port, "message"));
attempt(() => port2.postMessage(0, [inner.port1]));

// What was sent before a close still arrives.
port1.on("message", (value) => console.log(value));
port1.on("close", () => console.log("closed", port1.hasRef()));
port2.postMessage("last");
port2.close();
port2.postMessage("too late");
