// A failed assert(value) with no message of its own quotes the call.
const assert = require("node:assert");

const queue = [];
const failures = [
  () => assert(queue.length > 0),
  () => assert.ok(queue.includes(")")) || "not this",
  () => assert.strict.ok(Math.max(0, (queue.length + 1) % 1)),
  () => assert.ok(null, "its own message"),
];
for (const fail of failures) {
  try {
    fail();
  } catch (error) {
    console.log(JSON.stringify(error.message), error.generatedMessage, error.actual);
  }
}
