// Whatever the sizes of writes and chunks, and wherever flushes and changes of level fall, the data comes back.
// Node can fail here, if a change of level meets a write that is under way.
import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";

let seed = 1;
function below(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}
const noise = (length) =>
  createHash("shake128", { outputLength: length })
    .update(`${below(1e6)}`)
    .digest();
const piece = () => (below(2) ? noise(below(700)) : Buffer.alloc(below(3000), `${below(1000)}`));
const PAIRS = [
  ["Gzip", "Unzip"],
  ["Deflate", "Inflate"],
  ["DeflateRaw", "InflateRaw"],
  ["BrotliCompress", "BrotliDecompress"],
];

let intact = 0;
for (let round = 0; round < 40; round++) {
  const [pack, unpack] = PAIRS[round % PAIRS.length];
  const packer = new zlib[pack]({
    chunkSize: 64 + below(300),
    params: { [zlib.constants.BROTLI_PARAM_QUALITY]: below(5) },
  });
  const result = buffer(packer.pipe(new zlib[unpack]({ chunkSize: 64 + below(3000), highWaterMark: below(2000) })));
  const pieces = Array.from({ length: below(8) }, piece);
  for (const bytes of pieces) {
    packer.write(bytes);
    if (below(3) === 0) packer.flush();
    if (below(3) === 0) packer.params?.(below(10), below(5), () => {});
  }
  packer.end();
  if ((await result).equals(Buffer.concat(pieces))) intact++;
}
console.log(intact, "of 40 came back");

// A step takes at most 4 MiB. The second member begins just before, at and just after that boundary.
const STEP = 4 * 2 ** 20;
const large = Buffer.alloc(STEP + 1000, noise(9973));
console.log(zlib.inflateSync(zlib.deflateSync(large, { level: 1 })).equals(large));
const stored = zlib.gzipSync(large.subarray(0, STEP - 5000), { level: 0 });
for (const end of [STEP - 1, STEP, STEP + 1]) {
  // The header's flag says that a file name follows, which pads the member.
  const name = Buffer.from(`${"n".repeat(end - stored.length - 1)}\0`);
  const first = Buffer.concat([stored.subarray(0, 10), name, stored.subarray(10)]).fill(8, 3, 4);
  console.log(
    first.length - STEP,
    zlib.gunzipSync(Buffer.concat([first, zlib.gzipSync("second")])).toString("utf8", STEP - 5000),
  );
}
