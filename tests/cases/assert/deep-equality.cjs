// Loose, strict and partial deep equality, each in both directions.
const assert = require("node:assert");

class Thing {}
const symbol = Symbol("key");
const loop = (extra) => {
  const start = { ...extra };
  start.next = start;
  return start;
};
const sparse = (length, items) => Object.assign(new Array(length), items);
// biome-ignore format: a table
const pairs = {
  coerced: [{ a: 1 }, { a: "1" }], nan: [[Number.NaN], [Number.NaN]], zeros: [[0], [-0]], nullish: [[null], [undefined]],
  prototypes: [new Thing(), {}], orphan: [Object.create(null), {}], arrayLike: [[], {}], extraKey: [{ a: 1, b: 2 }, { a: 1 }],
  undefinedKey: [{ a: undefined }, {}], symbols: [{ [symbol]: 1 }, { [symbol]: 2 }], holes: [sparse(1), [undefined]],
  vast: [sparse(1e6, { 5: 1 }), sparse(1e6, { 5: 1 })], subsequence: [[1, 2, 3], [1, 3]], order: [[1, 2], [2, 1]],
  named: [Object.assign([1], { a: 1 }), [1]], dates: [new Date(1), new Date(2)], invalid: [new Date(Number.NaN), new Date(Number.NaN)],
  flags: [/a/g, /a/i], boxes: [Object(1), Object(2)], strings: [Object("a"), Object("a")], errors: [new Error("a"), new Error("a")],
  messages: [new Error("a"), new Error()], causes: [new Error("a", { cause: 1 }), new Error("a")],
  sets: [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])], twins: [new Set([{}, {}]), new Set([{}, { a: 1 }])],
  looseSets: [new Set([1]), new Set(["1"])], subset: [new Set([1, 2]), new Set([2])],
  maps: [new Map([[{ k: 1 }, 1], ["x", 2]]), new Map([["x", 2], [{ k: 1 }, 1]])], values: [new Map([[1, 1]]), new Map([[1, 2]])],
  bytes: [Buffer.from("a"), Uint8Array.of(97)], widths: [new Uint8Array(1), new Int8Array(1)],
  floats: [Float64Array.of(0), Float64Array.of(-0)], buffers: [Uint8Array.of(1).buffer, Uint8Array.of(2).buffer],
  weak: [new WeakMap(), new WeakMap()], promises: [Promise.resolve(), Promise.resolve()], functions: [() => {}, () => {}],
  urls: [new URL("http://a/"), new URL("http://b/")], cycles: [loop(), loop()], unequalCycles: [loop({ a: 1 }), loop({ a: 2 })],
};

function holds(assertion, actual, expected) {
  try {
    assertion(actual, expected);
    return "yes";
  } catch (error) {
    return error.code === "ERR_ASSERTION" ? "no" : error;
  }
}

for (const [name, [left, right]] of Object.entries(pairs)) {
  const assertions = [assert.deepEqual, assert.deepStrictEqual, assert.partialDeepStrictEqual];
  console.log(
    name,
    ...assertions.map((assertion) => `${holds(assertion, left, right)}/${holds(assertion, right, left)}`),
  );
}
