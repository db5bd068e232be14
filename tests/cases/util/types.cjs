// util.types goes by what a value is, and not by its prototype or tag.
const types = require("node:util/types");

// biome-ignore format: a table
const samples = {
  array: [], object: {}, null: null, number: 1, date: new Date(), regexp: /a/, map: new Map(), set: new Set(),
  weakMap: new WeakMap(), weakSet: new WeakSet(), promise: Promise.resolve(), error: new TypeError(),
  mapKeys: new Map().keys(), setValues: new Set().values(), arrayValues: [].values(), proxy: new Proxy(new Map(), {}),
  arrayBuffer: new ArrayBuffer(1), dataView: new DataView(new ArrayBuffer(1)), bytes: new Uint8Array(1),
  doubles: new Float64Array(1), boxedNumber: Object(1), boxedString: Object(""), boxedBoolean: Object(false),
  boxedBigInt: Object(1n), boxedSymbol: Object(Symbol()), function: () => {}, async: async () => {},
  boundAsync: (async () => {}).bind(), generatorFunction: function* () {}, asyncGeneratorFunction: async function* () {},
  generator: (function* () {})(), sloppyArguments: Function("return arguments")(), global: globalThis,
  strictArguments: Function("'use strict'; return arguments")(), subclass: new (class extends Promise {})(() => {}),
  fakePromise: Object.create(Promise.prototype), fakeDate: { [Symbol.toStringTag]: "Date" },
  orphanMap: Object.setPrototypeOf(new Map(), null), weakRef: new WeakRef({}), math: Math,
};
for (const [name, value] of Object.entries(samples)) {
  const passed = Object.keys(types).filter((check) => types[check](value));
  console.log(`${name}:`, ...passed.sort());
}
