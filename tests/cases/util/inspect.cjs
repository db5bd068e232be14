// Values print as what they really are: promises with their state, proxies without running a trap.
const { inspect } = require("node:util");

const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), rejected, new Promise(() => {}), Object.create(Promise.prototype));

const trap = () => console.log("a trap ran");
const revocable = Proxy.revocable({}, {});
revocable.revoke();
console.log(new Proxy({ a: 1 }, { get: trap, ownKeys: trap }), revocable.proxy);

class Point {
  x = 1;
  [inspect.custom](depth, options, show) {
    return `Point<${depth} ${show(this.x, options)}>`;
  }
}
const circular = { point: new Point() };
circular.self = circular;
console.log(circular, Point, class extends Point {}, Object.create(null), new (class Plain {})());
console.log(
  async function wait() {},
  function* items() {},
  async function* both() {},
  (function* () {})(),
);
console.log(new Map([[{ a: 1 }, new Set([1])]]), new WeakSet(), new WeakMap(), new Date(0), /a/g);
console.log(Object(1), Object("ab"), Object(true), Object(1n), Object(Symbol("s")));
console.log(new Uint16Array(2), new ArrayBuffer(2), new DataView(new ArrayBuffer(1)));
console.log(
  Object.assign(new Array(3), { 1: "b", name: 1, [Symbol("s")]: 2 }),
  Array.from({ length: 120 }, (_, i) => i),
);
console.log(Function("return arguments")(1, 2), new URL("https://example.com/a?b=c").searchParams);
console.log(inspect({ text: "it's", count: 1234567 }, { colors: true, numericSeparator: true, compact: false }));
console.log("%s %s %j %o", new Date(0), { toString: () => "own" }, circular, [1]);

const withoutFrames = (text) => text.replace(/\n +(at|\.\.\.) .*?(?=( \{|,)?$)/gm, "");
class TimeoutError extends Error {}
const error = Object.assign(new TimeoutError("too slow", { cause: new RangeError("inner") }), { code: "E_SLOW" });
console.log(withoutFrames(inspect({ error })));
console.log(withoutFrames(inspect(new AggregateError([new Error("one")], "several"))));
try {
  JSON.parse("{");
} catch (thrown) {
  console.log(inspect(thrown).startsWith(`SyntaxError: ${thrown.message}\n    at `));
}
