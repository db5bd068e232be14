const assert = require("node:assert");
const { isDeepStrictEqual } = require("node:util");

const makers = {
  blobSize: (text) => new Blob([text]),
  blobType: (text) => new Blob([], { type: `text/${text}` }),
  file: (text) => new File([], text, { lastModified: 1 }),
  event: (text) => new Event(text),
  detail: (text) => new CustomEvent("saved", { detail: { text } }),
  reason: (text) => AbortSignal.abort(text),
  decoder: (text) => new TextDecoder("utf-8", { fatal: text === "a" }),
};
for (const [name, make] of Object.entries(makers)) {
  console.log(name, isDeepStrictEqual([make("a")], [make("a")]), isDeepStrictEqual([make("a")], [make("bb")]));
}
assert.throws(() => assert.deepStrictEqual(makers.event("a"), makers.event("bb")), /\+ .*'a'.*- .*'bb'/s);

// The difference between two errors leaves out their stacks.
try {
  assert.deepStrictEqual(
    Object.assign(new TypeError("no"), { code: 1 }),
    Object.assign(new TypeError("no"), { code: 2 }),
  );
} catch (error) {
  console.log(error.message);
}
