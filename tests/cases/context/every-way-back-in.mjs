// flags: --clock virtual
// However a function goes on after waiting, it has its own store.
import { AsyncLocalStorage } from "node:async_hooks";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

const storage = new AsyncLocalStorage();
const note = (label) => console.log(label, storage.getStore());
const lazy = (label) => ({ then: (resolve) => resolve(note(label)) });

function* closing() {
  try {
    yield 1;
  } finally {
    note("iterator closed");
  }
}
async function* steps() {
  try {
    note("first step");
    yield 1;
    note("second step");
    yield* [2];
  } finally {
    note("generator ended");
  }
}
async function disposes() {
  await using _later = { [Symbol.asyncDispose]: async () => note("async dispose") };
  using _sooner = { [Symbol.dispose]: () => note("dispose") };
  await Promise.reject(new Error("refused"));
}

await storage.run("outer", async () => {
  try {
    for (const _ of closing()) await Promise.reject(new Error("refused"));
  } catch ({ message = note("never"), missing = note("catch pattern") }) {
    console.log(message, missing);
  }
  await disposes().catch(() => note("catch method"));
  for await (const _ of steps()) break;
  note("after break");

  const generator = steps();
  await storage.run("first", () => generator.next());
  await storage.run("second", () => generator.next());
  await storage.run("second", () => generator.return());

  await lazy("awaited");
  await (async () => lazy("returned"))();
  await Promise.resolve().then(() => lazy("from then"));
  await Promise.all([lazy("in all")]);
  await pipeline(
    Readable.from([1]).map(async () => note("mapped") ?? 1),
    async (source) => {
      for await (const _ of source) note("piped");
    },
  );
  globalThis.note = note;
  await import("./support/notes-its-store.mjs");
});
note("outside");

const timer = storage.run("armed", () => setTimeout(note, 1, "timer"));
await new Promise((resolve) => setTimeout(resolve, 1));
storage.run("revived", () => timer.refresh());
