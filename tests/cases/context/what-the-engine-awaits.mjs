// The language's own functions await too, and call back after that.
import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate as turn } from "node:timers/promises";

const storage = new AsyncLocalStorage();

async function check(name, use) {
  const seen = [];
  const note = () => void seen.push(storage.getStore());
  const query = {
    then: (resolve) => resolve(note()),
  };
  await storage.run("request", use, note, query);
  console.log(`${name}:`, ...seen);
}

function pages(note) {
  let left = 2;
  return {
    [Symbol.asyncIterator]: () => ({
      next() {
        note();
        return turn({ done: left-- === 0 });
      },
      return: () => turn({ value: note() }),
    }),
  };
}

function* steps(note) {
  yield turn();
  note();
}

function refuse() {
  throw new Error("refused");
}

await check("finally", (_, query) => turn().finally(() => query));
await check("try", (_, query) => Promise.try((given) => given, query));
await check("fromAsync, iterator", (note) => Array.fromAsync(pages(note)));
await check("fromAsync, return", (note) => Array.fromAsync(pages(note), refuse).catch(() => {}));
await check("fromAsync, generator", (note) => Array.fromAsync(steps(note)));
await check("fromAsync, mapping", (note) => Array.fromAsync({ length: 2 }, note));
await check("fromAsync, mapping to a thenable", (_, query) => Array.fromAsync([1], () => query));
await check("stack", async (note) => {
  await using stack = new AsyncDisposableStack();
  stack.use({ [Symbol.asyncDispose]: note });
  stack.adopt(1, note);
  stack.defer(note);
  stack.defer(turn);
});
await check("moved stack", (note) => {
  const stack = new AsyncDisposableStack();
  stack.defer(note);
  stack.defer(turn);
  return storage.run("shutdown", () => stack.move().disposeAsync());
});
console.log(storage.getStore());
