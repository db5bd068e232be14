// throws and rejects check an error by class, pattern, fields or function, and say how it fell short.
const assert = require("node:assert/strict");

const error = Object.assign(new TypeError("bad value"), { code: "E_BAD", info: { id: 1 } });
const throwing = (value) => () => {
  throw value;
};
const checks = [
  () => assert.throws(throwing(error)),
  () => assert.throws(throwing(undefined)),
  () => assert.throws(throwing(error), TypeError),
  () => assert.throws(throwing(error), /TypeError: bad/),
  () => assert.throws(throwing(error), { name: "TypeError", message: /^bad/, info: { id: 1 } }),
  () => assert.throws(throwing(error), new TypeError("bad value")),
  () => assert.throws(throwing(error), ({ code }) => code === "E_BAD"),
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, "own"),
  () => assert.throws(throwing(error), RangeError),
  () => assert.throws(throwing(1), RangeError),
  () => assert.throws(throwing(error), /good/),
  () => assert.throws(throwing(error), { code: "E_OTHER", message: /bad/, missing: undefined }),
  () => assert.throws(throwing(error), { code: "E_OTHER" }, "own"),
  () => assert.throws(throwing(1), { code: 1 }),
  () => assert.throws(throwing(error), {}),
  () => assert.throws(throwing(error), () => "yes"),
  () => assert.throws(throwing(error), "bad value"),
  () => assert.throws(throwing(error), 5),
  () => assert.throws("not a function"),
  () => assert.doesNotThrow(() => {}),
  () => assert.doesNotThrow(throwing(error), "own"),
  () => assert.doesNotThrow(throwing(error), RangeError),
  () => assert.rejects(Promise.reject(error), { code: "E_BAD" }),
  () => assert.rejects(async () => {}),
  () => assert.rejects(throwing(error), TypeError),
  () => assert.rejects(() => 1),
  () => assert.rejects(1),
  () => assert.doesNotReject(Promise.reject(error)),
];

async function main() {
  for (const check of checks) {
    try {
      await check();
      console.log("--- passed");
    } catch ({ name, code, operator, generatedMessage, message }) {
      console.log(`--- ${name} ${code} ${operator} ${generatedMessage}\n${message}`);
    }
  }
}
main();
