// Printing a long list does not visit every item, and still finds the names that the list was given.
const { inspect, isDeepStrictEqual } = require("node:util");

const LONG = 2 ** 16;
const lists = [
  () => Buffer.alloc(LONG),
  () => Buffer.alloc(LONG + 1).subarray(1),
  () => new Uint8Array(LONG),
  () => new Float32Array(LONG),
  () => new Array(LONG).fill(1),
  () => new Array(LONG).fill(0.5),
  () => new Array(LONG).fill("a"),
];
for (const make of lists) {
  const list = make();
  for (let count = 0; count < 100; count++) inspect(list, { maxArrayLength: 1 });
  console.log(inspect(list, { maxArrayLength: 1 }), isDeepStrictEqual(list, make()));
}

for (const list of [Buffer.alloc(100), new Float64Array(100), Array(100).fill(1), Array(100).fill("a")]) {
  list.name = "given";
  console.log(inspect(list, { maxArrayLength: 1 }), isDeepStrictEqual(list, list.slice()));
  delete list.name;
  list[Symbol("key")] = 1;
  console.log(inspect(list, { maxArrayLength: 1 }), isDeepStrictEqual(list, list.slice()));
}
