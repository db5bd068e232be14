// The stack of a failed promise form names the functions that await it, and the caller goes on in its own context.
import { AsyncLocalStorage } from "node:async_hooks";
import { cp, readFile, stat } from "node:fs/promises";

const storage = new AsyncLocalStorage();

async function inner(operation) {
  await operation("/no/such/file", operation === cp ? "/no/such/copy" : undefined);
}

async function outer(operation) {
  await inner(operation);
}

for (const operation of [stat, cp]) {
  await storage.run(operation.name, async () => {
    const { code, stack } = await outer(operation).catch((error) => error);
    console.log(storage.getStore(), code, stack.match(/async (inner|outer)/g));
  });
}
console.log(await readFile(1n).catch((error) => error.code), storage.getStore());
