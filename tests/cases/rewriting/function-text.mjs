// Whatever is rewritten in a function, its text is as it was written.
import { sep } from "node:path";

const functions = [
  async (value) => await value,
  async () => ({ sep, half: 1 / (await sep) }),
  async function* steps() {
    yield;
    yield* [import.meta.main];
    return import("node:path");
  },
  async function guarded(resource) {
    await using _held = resource;
    for await (const _ of []);
    try {
      throw resource;
    } catch ({ stack }) {
      return resource.then(stack, Promise.prototype.then);
    }
  },
  class {
    async "it's a name"() {
      await sep();
    }
  },
];
for (const each of functions) console.log(`${each}`);
for (const builtIn of [Error, TypeError, Promise.prototype.catch, Function.prototype.toString]) {
  console.log(`${builtIn}`.replace(/\s+/g, " "));
}
