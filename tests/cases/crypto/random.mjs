// Random values have the right shape and range, and their arguments are checked.
import crypto, { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";

function show(use) {
  try {
    console.log(use());
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}
const distinct = (count, make) => new Set(Array.from({ length: count }, make));
const isFilled = (bytes) => bytes.some((byte) => byte !== 0);

console.log(distinct(2000, () => randomBytes(16).toString("hex")).size, randomBytes(0), randomBytes(2.9).length);
console.log(isFilled(randomBytes(100000).subarray(-32)), Buffer.isBuffer(await promisify(randomBytes)(8)));
for (const size of [-1, 2 ** 31, NaN, "1"]) show(() => randomBytes(size));
show(() => randomBytes(1, 1));

console.log("-- filling");
for (const fill of [randomFillSync, promisify(randomFill)]) {
  const words = new Uint32Array(24);
  console.log(
    (await fill(words, 8, 8)) === words,
    [0, 8, 16].map((at) => isFilled(words.subarray(at, at + 8))),
  );
  console.log(isFilled(new Uint8Array(await fill(new ArrayBuffer(32)))), isFilled(await fill(Buffer.alloc(4), 4)));
}
for (const args of [
  ["a"],
  [Buffer.alloc(4), 5],
  [Buffer.alloc(4), 2, 3],
  [Buffer.alloc(4), "1"],
  [Buffer.alloc(4), 0, -1],
]) {
  show(() => randomFillSync(...args));
}
show(() => randomFill(Buffer.alloc(4)));

console.log("-- integers");
console.log([...distinct(1000, () => randomInt(-2, 3))].sort(), [...distinct(100, () => randomInt(2))].sort());
console.log(Math.max(...distinct(100, () => randomInt(2 ** 48 - 1))) > 2 ** 47, await promisify(randomInt)(5, 6));
for (const args of [[0], [3, 3], [1.5], ["1", 2], [-1, 2 ** 48], [1, 2, 3], []]) show(() => randomInt(...args));

console.log("-- UUIDs");
const uuids = [
  ...distinct(1000, () => randomUUID()),
  randomUUID({ disableEntropyCache: true }),
  globalThis.crypto.randomUUID(),
];
console.log(
  uuids.length,
  uuids.every((uuid) => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(uuid)),
);
const before = Date.now();
const ordered = crypto.randomUUIDv7();
const stamp = Number.parseInt(ordered.replace("-", "").slice(0, 12), 16);
console.log(
  /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(ordered),
  Math.abs(stamp - before) < 60000,
);
show(() => randomUUID(1));
show(() => randomUUID({ disableEntropyCache: 1 }));

console.log("-- getRandomValues");
console.log(globalThis.crypto === crypto.webcrypto, crypto.subtle === globalThis.crypto.subtle, `${globalThis.crypto}`);
console.log(
  isFilled(crypto.getRandomValues(new Uint8Array(65536))),
  globalThis.crypto.getRandomValues(new BigInt64Array(2)).length,
);
for (const value of [new Uint8Array(65537), new Float32Array(1), new DataView(new ArrayBuffer(1)), []]) {
  show(() => globalThis.crypto.getRandomValues(value));
}
show(() => globalThis.crypto.getRandomValues());
show(() => (0, globalThis.crypto.randomUUID)());
show(() => new Crypto());

console.log("-- timingSafeEqual");
show(() => timingSafeEqual(Buffer.from("ab"), new Uint16Array([0x6261]).buffer));
show(() => timingSafeEqual(Buffer.from("ab"), Buffer.from("ac")));
show(() => timingSafeEqual(Buffer.from("ab"), Buffer.from("a")));
show(() => timingSafeEqual("a", Buffer.from("a")));
show(() => timingSafeEqual(Buffer.from("a"), 1));
const transferred = new Uint8Array(4);
transferred.buffer.transfer();
show(() => timingSafeEqual(transferred, Buffer.alloc(0)));
