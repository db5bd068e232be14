// `end: false` after a function, of which Node dies.
import { pipeline } from "node:stream/promises";

console.log(await pipeline(["a", "b"], (source) => Array.fromAsync(source), { end: false }));
console.log(await pipeline(["a"], () => Promise.reject(new RangeError()), { end: false }).catch(String));
