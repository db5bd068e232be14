// CompressionStream and DecompressionStream.
import { buffer, text } from "node:stream/consumers";
import * as web from "node:stream/web";
import zlib from "node:zlib";

const through = (stream, ...chunks) => ReadableStream.from(chunks).pipeThrough(stream);
const failure = (promise) =>
  promise.then(
    () => "no error",
    (error) => `${error.name} ${error.code}`,
  );

const long = Array.from({ length: 9000 }, (_, index) => index % 97).join("-".repeat(20));
const UNPACK = { gzip: "gunzip", deflate: "inflate", "deflate-raw": "inflateRaw", brotli: "brotliDecompress" };
for (const [format, unpack] of Object.entries(UNPACK)) {
  const packed = await buffer(through(new CompressionStream(format), Buffer.from(long), new ArrayBuffer(0)));
  const unpacked = await text(through(new DecompressionStream(format), packed.subarray(0, 5), packed.subarray(5)));
  console.log(format, `${zlib[`${unpack}Sync`](packed)}` === long, unpacked === long);
  for (const bad of [
    [packed.subarray(0, -1)],
    [packed, Buffer.alloc(1)],
    [packed, packed],
    [Buffer.from("not compressed at all")],
    [],
  ]) {
    console.log(await failure(text(through(new DecompressionStream(format), ...bad))));
  }
}

console.log("-- chunks");
for (const chunk of ["text", 1, null, undefined, new DataView(new ArrayBuffer(1))]) {
  console.log(await failure(text(through(new CompressionStream("gzip"), chunk))));
}

console.log("-- a little can be written before anything is read");
const stream = new CompressionStream("deflate-raw");
console.log(
  stream,
  `${stream}`,
  web.CompressionStream === CompressionStream,
  web.DecompressionStream === DecompressionStream,
);
const writer = stream.writable.getWriter();
await writer.write(Uint8Array.of(97));
await writer.close();
console.log(await Array.fromAsync(stream.readable));

console.log("-- either side ends the other");
const cancelled = new DecompressionStream("gzip");
const feeder = cancelled.writable.getWriter();
feeder.write(zlib.gzipSync(Buffer.alloc(4_000_000))).catch(() => {});
const reader = cancelled.readable.getReader();
await reader.read();
await reader.cancel(new RangeError("enough"));
console.log(await failure(feeder.closed));
const aborted = new CompressionStream("gzip");
await aborted.writable.abort(new RangeError("enough"));
console.log(await failure(text(aborted.readable)));
for (const format of ["zip", undefined]) {
  try {
    new DecompressionStream(format);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
