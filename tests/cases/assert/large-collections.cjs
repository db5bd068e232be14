// Large sets and maps of objects are compared in any order, without trying every pair.
const { isDeepStrictEqual } = require("node:util");
const assert = require("node:assert");

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const setsOf = (length, make, other = make) => [
  new Set(listOf(length, make)),
  new Set(listOf(length, other).reverse()),
];

console.log(isDeepStrictEqual(...setsOf(6000, (id) => ({ user: { id } }))));

const kinds = {
  "keys in another order": [(id) => ({ a: id, b: 1 }), (id) => ({ b: 1, a: id })],
  "different only deep down": [(id) => ({ a: { b: { c: id } } })],
  "a getter for a value": [
    (id) => ({ id }),
    (id) => Object.defineProperty({}, "id", { get: () => id, enumerable: true }),
  ],
  twins: [(id) => [id % 3]],
  "one twin too many": [(id) => [id % 2], (id) => [id === 0 ? 1 : id % 2]],
  "dates and bytes": [(id) => [new Date(id), Uint8Array.of(id)]],
  "one differs": [(id) => ({ id }), (id) => ({ id: id || -0 })],
  "numbers and their texts": [(id) => ({ id }), (id) => ({ id: `${id}` })],
};
for (const [name, makers] of Object.entries(kinds)) {
  const sets = setsOf(40, ...makers);
  const maps = sets.map((set) => new Map([...set].map((item) => [item, item])));
  console.log(name, isDeepStrictEqual(...sets), isDeepStrictEqual(...maps));
}

assert.deepEqual(
  ...setsOf(
    40,
    (id) => ({ id: id || false }),
    (id) => ({ id: `${id}` }),
  ),
);
assert.partialDeepStrictEqual(
  ...setsOf(
    40,
    (id) => ({ id, more: 1 }),
    (id) => ({ id }),
  ),
);
