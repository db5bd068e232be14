// What the engine does not reveal is printed as unknown, and printing it uses nothing up.
const { inspect } = require("node:util");

const keys = new Map([["a", 1]]).keys();
console.log(keys, keys.next().value);
console.log(inspect(new Proxy({ a: 1 }, {}), { showProxy: true }));
console.log(inspect([new WeakMap(), new WeakSet()], { showHidden: true, breakLength: Infinity }));
