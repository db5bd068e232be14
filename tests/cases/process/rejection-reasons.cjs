// A reason that is no error is described without running any of its code.
process.on("uncaughtException", (error, origin) => {
  console.log(error.code, origin, error.message?.match(/reason (".*")\.$/)?.[1]);
});
function trap() {
  console.log("WRONG: the reason's code ran");
}
const reasons = [
  7,
  10n,
  "text",
  null,
  Symbol("s"),
  { a: 1 },
  [1],
  /pattern/,
  new Map(),
  new (class Job {})(),
  Object.create(null),
  Object.create(RangeError.prototype),
  { toString: trap },
  Object.defineProperty({}, "constructor", { get: trap }),
  new Proxy({}, { get: trap, getPrototypeOf: trap }),
  { stack: "has a stack, so it is passed on", code: "OWN" },
];
for (const reason of reasons) Promise.reject(reason);
