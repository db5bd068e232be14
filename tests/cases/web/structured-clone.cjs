// structuredClone keeps types, cycles and sharing, transfers buffers, and refuses what cannot be copied.
const buffer = Uint8Array.of(1, 2, 3, 4).buffer;
const original = {
  list: Object.assign(new Array(3), { 1: -0, extra: 1n }),
  map: new Map([[{ key: 1 }, new Set([new Date(0), /a/gi])]]),
  boxed: [Object(1), Object("text")],
  views: [new Uint16Array(buffer, 2, 1), new DataView(buffer, 1, 2)],
  instance: new (class Point {
    x = 1;
  })(),
  get computed() {
    return "read once";
  },
  ["__proto__"]: "own",
};
original.self = original;
const copy = structuredClone(original);
console.log(copy.list, copy.map, copy.boxed, copy.instance, copy.computed, Object.keys(copy), copy.self === copy);
console.log(copy.views[0], copy.views[0].buffer === copy.views[1].buffer, copy.views[0].buffer === buffer);

const failure = new RangeError("too far", { cause: { at: 1 } });
const [error, exception] = structuredClone([failure, new DOMException("gone", "AbortError")]);
console.log(error instanceof RangeError, error.message, error.cause, error.stack === failure.stack, exception.code);

const refused = [Symbol("s"), new WeakMap(), Promise.resolve(), new Proxy({}, {}), new URL("a:b")];
for (const value of refused) {
  try {
    console.log("WRONG", structuredClone([value], { transfer: [buffer] }));
  } catch ({ name, message }) {
    console.log(name, message, buffer.byteLength);
  }
}
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.detached);
