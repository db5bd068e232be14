// A failed comparison explains itself in Node's words.
const assert = require("node:assert");

const numbers = (length, change = {}) =>
  Object.assign(
    Array.from({ length }, (_, index) => index),
    change,
  );
const failures = [
  () => assert.equal(1, 2),
  () => assert.notEqual(1, "1"),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual({ a: 1 }, { a: 1 }),
  () => assert.notDeepEqual([1], ["1"]),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual(1),
  () => assert.strictEqual("a long sentence", "a long sequence"),
  () => assert.strictEqual("one\ntwo\nthree", "one\n2\nthree"),
  () => assert.strictEqual(undefined, 123456),
  () => assert.strictEqual({}, {}),
  () => assert.strictEqual({ a: 1 }, {}),
  () => assert.strictEqual(1, 2, "own %s", "heading"),
  () => assert.strictEqual(1, 2, (actual, expected) => `${actual}/${expected}`),
  () => assert.strictEqual(1, 2, new RangeError("own error")),
  () => assert.strictEqual(1, 2, 5),
  () => assert.notStrictEqual(1, 1),
  () => assert.notStrictEqual("abcdefg", "abcdefg"),
  () => assert.notStrictEqual(Math, Math),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3], c: 4 }),
  () => assert.deepStrictEqual([1, 2, 3], [1, 2]),
  () => assert.deepStrictEqual(["a", "b", "c"], ["a", "c", "b"]),
  () => assert.deepStrictEqual(numbers(30), numbers(30, { 5: "a", 13: "b", 22: "c" })),
  () => assert.partialDeepStrictEqual({ a: 1 }, { b: 1 }),
  () => assert.strict.equal(1, "1"),
  () => assert(0, "own"),
  () => assert.ok(),
  () => assert.fail(),
  () => assert.fail("own"),
  () => assert.match("a", /b/),
  () => assert.match(1, /b/),
  () => assert.match("a", "b"),
  () => assert.doesNotMatch("a", /a/),
  () => assert.ifError(new Error("lost")),
  () => assert.ifError(0),
];
for (const failure of failures) {
  try {
    failure();
    console.log("passed:", String(failure));
  } catch ({ name, code, operator, generatedMessage, message }) {
    console.log(`--- ${name} ${code} ${operator} ${generatedMessage}\n${message}`);
  }
}

try {
  assert.strictEqual(1, 2);
} catch (error) {
  const lines = error.stack.split("\n");
  console.log(lines[0], lines.find((line) => line.startsWith("    at ")).includes(__filename), { ...error });
}
