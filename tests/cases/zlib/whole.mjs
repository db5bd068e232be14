// The forms that take and give a whole buffer. Each sync result is checked against the callback's.
import { promisify } from "node:util";
import zlib, { constants, crc32, deflateRawSync, deflateSync, gzipSync } from "node:zlib";

function describe(outcome) {
  if (outcome instanceof Error) return `${outcome.name} ${outcome.code} ${outcome.errno}: ${outcome.message}`;
  return outcome.length > 40 ? `${outcome.length} bytes, crc ${crc32(outcome)}` : outcome.toString("hex");
}
function attempt(use) {
  try {
    return use();
  } catch (error) {
    return error;
  }
}
async function both(name, ...args) {
  const sync = describe(attempt(() => zlib[`${name}Sync`](...args)));
  const later = describe(await promisify(zlib[name])(...args).catch((error) => error));
  console.log(name, sync, sync === later ? "" : `but later ${later}`);
}

const long = Array.from({ length: 60000 }, (_, index) => (index * index) % 9973).join();
const PAIRS = { gzip: "gunzip", deflate: "inflate", deflateRaw: "inflateRaw", brotliCompress: "brotliDecompress" };
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } };
for (const [pack, unpack] of Object.entries(PAIRS)) {
  console.log(`-- ${pack}`);
  for (const input of ["", "é", new Uint16Array([1, 2]), new ArrayBuffer(1), 1]) await both(pack, input);
  const packed = await promisify(zlib[pack])(long, QUICK);
  await both(unpack, packed);
  await both(unpack, packed, { maxOutputLength: long.length, chunkSize: 64 });
  await both(unpack, packed, { maxOutputLength: long.length - 1 });
  await both(unpack, packed.subarray(0, -1));
  await both(unpack, "");
  await both(unpack, "not compressed at all");
  const short = zlib[`${pack}Sync`]("a");
  for (const after of [short, Buffer.alloc(3), Buffer.from("junk")]) {
    await both(unpack, Buffer.concat([short, after]));
    await both(unpack, Buffer.concat([short, after]), { rejectGarbageAfterEnd: true });
  }
  const { buffer, engine } = zlib[`${unpack}Sync`](Buffer.concat([short, Buffer.alloc(3)]), { info: true });
  console.log(buffer, engine.constructor.name, engine.bytesWritten);
}

console.log("-- unzip, damage and truncation");
for (const input of [
  deflateSync("a"),
  Buffer.concat([gzipSync("a"), gzipSync("b")]),
  Buffer.concat([deflateSync("a"), deflateSync("b")]),
  deflateRawSync("a"),
]) {
  await both("unzip", input);
}
await both("gunzip", gzipSync("abc").fill(1, 15, 16));
await both("gunzip", gzipSync("abc").subarray(0, -8), { finishFlush: constants.Z_SYNC_FLUSH });
await both("deflateRaw", "abc", { finishFlush: constants.Z_SYNC_FLUSH });

console.log("-- dictionaries");
const dictionary = Buffer.from("a dictionary of words");
const withWords = deflateSync("words of a dictionary", { dictionary });
for (const options of [{ dictionary }, {}, { dictionary: new ArrayBuffer(2) }, { dictionary: "words" }])
  await both("inflate", withWords, options);
await both("inflateRaw", deflateRawSync("words of a dictionary", { dictionary }), { dictionary });
await both("gzip", "words", { dictionary });

console.log("-- options");
for (const options of [
  { level: 0 },
  { level: 10 },
  { level: "1" },
  { level: NaN },
  { level: Infinity },
  { level: 1.5 },
  { windowBits: 9 },
  { windowBits: 8 },
  { windowBits: 0 },
  { memLevel: 0 },
  { strategy: 2 },
  { strategy: 5 },
  { chunkSize: 63 },
  { flush: 6 },
  { finishFlush: -1 },
  { maxOutputLength: 3 },
  { rejectGarbageAfterEnd: 1 },
  null,
]) {
  await both("deflate", "aaaaaaaaaa", options);
}
await both("gzip", "a", { windowBits: 8 });
await both("deflateRaw", "a", { windowBits: 8 });
await both("inflate", deflateSync("a"), { windowBits: 0 });
await both("inflate", deflateSync("a"), { windowBits: 9 });
await both("inflateRaw", deflateRawSync("a"), { windowBits: 0 });
for (const options of [
  { params: { 99: 1 } },
  { params: { 1: "1" } },
  { params: { 4: 111 } },
  { params: { 4: true } },
  { flush: 4 },
])
  await both("brotliCompress", "a", options);
console.log(describe(attempt(() => zlib.gzip("a"))));

console.log("-- crc32");
console.log(
  crc32("hello"),
  crc32("llo", crc32(Buffer.from("he"))),
  crc32("", 7),
  crc32(new DataView(new ArrayBuffer(0)), 7),
);
for (const args of [[1], ["a", -1], ["a", "1"]]) console.log(describe(attempt(() => crc32(...args))));
console.log(
  zlib.codes.Z_BUF_ERROR,
  zlib.codes[-3],
  constants.Z_MAX_CHUNK,
  zlib.Z_FINISH,
  zlib.BROTLI_PARAM_MODE,
  Object.isFrozen(zlib.codes),
);
