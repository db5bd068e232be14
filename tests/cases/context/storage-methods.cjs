// Each method of AsyncLocalStorage and AsyncResource, as in Node 26.
const { AsyncLocalStorage, AsyncResource, executionAsyncId } = require("node:async_hooks");
const { EventEmitterAsyncResource } = require("node:events");

const one = new AsyncLocalStorage({ name: "one", defaultValue: "none" });
const two = new AsyncLocalStorage();
const stores = () => `${one.getStore()} ${two.getStore()}`;

console.log(one.name, JSON.stringify(two.name), stores());
console.log(one.run("a", (extra) => two.run(extra, stores), "b"));
console.log(one.run("a", () => one.exit(stores)));
const [snapshot, bound, resource, emitter] = one.run("kept", () => [
  AsyncLocalStorage.snapshot(),
  AsyncLocalStorage.bind((_first, _second) => stores()),
  new AsyncResource("pool", { triggerAsyncId: 7 }),
  new EventEmitterAsyncResource({ name: "queue" }),
]);
console.log(snapshot(stores), bound(), bound.length, resource.runInAsyncScope(stores));
console.log(resource.triggerAsyncId(), resource.runInAsyncScope(executionAsyncId) === resource.asyncId());
emitter.on("job", (job) => console.log(job, stores(), emitter.asyncResource.eventEmitter === emitter));
emitter.emit("job", "emitted");

const scope = two.withScope("scoped");
console.log(stores());
scope.dispose();
try {
  one.run("thrown", () => JSON.parse("{"));
} catch {
  console.log(stores());
}

for (const misuse of [
  () => new AsyncResource(),
  () => new AsyncResource("a", -2),
  () => AsyncLocalStorage.bind(1),
  () => new EventEmitterAsyncResource(),
  () => new AsyncLocalStorage(1),
]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

async function entersEarly() {
  two.enterWith("early");
  await 0;
  two.enterWith("late");
}
setImmediate(async () => {
  const entering = entersEarly();
  Promise.resolve().then(() => console.log("beside", stores()));
  await entering;
  console.log("caller", stores());
  two.disable();
  console.log("disabled", stores());
});
setImmediate(() => console.log("next callback", stores()));
