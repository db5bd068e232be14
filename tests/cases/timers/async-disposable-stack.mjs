// An AsyncDisposableStack takes timers, and waits for each asynchronous resource in turn.
import { setTimeout as sleep } from "node:timers/promises";

const stack = new AsyncDisposableStack();
const timeout = stack.use(setTimeout(() => console.log("not cleared"), 60_000));
stack.use(null);
stack.use({ [Symbol.dispose]: () => console.log("second") });
stack.use({ [Symbol.asyncDispose]: () => sleep(2).then(() => console.log("first")) });
try {
  stack.use({});
} catch (error) {
  console.log(error.name);
}
await stack.disposeAsync();
console.log(timeout._destroyed);

const failing = new AsyncDisposableStack();
failing.use({ [Symbol.asyncDispose]: () => Promise.reject("cannot close") });
await failing.disposeAsync().catch(console.log);
