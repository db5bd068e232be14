// zlib's streams: flushing, parameters, back-pressure, trailing input, errors and closing.
import { once } from "node:events";
import { Readable, Transform } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { inherits } from "node:util";
import zlib, { constants } from "node:zlib";

const flushed = (stream, ...kind) => new Promise((resolve) => stream.flush(...kind, resolve));
const byteByByte = (bytes) => Readable.from(Array.from(bytes, (byte) => Buffer.of(byte)));
async function events(stream, use) {
  const seen = [];
  for (const name of ["finish", "end", "close"]) stream.on(name, () => seen.push(name));
  stream.on("data", (chunk) => seen.push(chunk.toString("hex"))).on("error", (error) => seen.push(error.code));
  use(stream);
  await new Promise((resolve) => stream.on("close", resolve));
  console.log(seen.join(" "), stream.bytesWritten, stream._closed);
}

const long = Array.from({ length: 40000 }, (_, index) => (index * index) % 9973).join();
for (const [pack, unpack] of [
  ["Gzip", "Gunzip"],
  ["Gzip", "Unzip"],
  ["Deflate", "Inflate"],
  ["DeflateRaw", "InflateRaw"],
  ["BrotliCompress", "BrotliDecompress"],
]) {
  const packer = zlib[`create${pack}`]({ params: { [constants.BROTLI_PARAM_QUALITY]: 2 } });
  const result = await text(
    Readable.from(long.match(/.{1,30000}/g))
      .pipe(packer)
      .pipe(new zlib[unpack]()),
  );
  console.log(
    pack,
    unpack,
    result === long,
    packer.bytesWritten,
    packer instanceof zlib[pack],
    packer instanceof Transform,
  );

  const [sender, receiver] = [new zlib[pack](), new zlib[unpack]()];
  sender.pipe(receiver);
  for (const message of ["one", "two"]) {
    sender.write(message);
    sender.flush();
    console.log(`${await once(receiver, "data")}`);
  }
  sender.close();
  await new Promise((resolve) => receiver.close(resolve));
}

console.log("-- events");
await events(zlib.createDeflate(), (stream) => stream.end("a"));
await events(zlib.createGzip(), (stream) => stream.end());
await events(zlib.createGunzip(), (stream) => stream.end());
await events(zlib.createGunzip(), (stream) => stream.end("not gzip"));
await events(zlib.createGunzip(), (stream) => stream.end(zlib.gzipSync("a").subarray(0, -1)));
await events(zlib.createInflate(), (stream) => stream.end(Buffer.concat([zlib.deflateSync("a"), Buffer.from("junk")])));
await events(zlib.createDeflate(), (stream) => stream.write("a") && stream.destroy());
await events(zlib.createDeflateRaw({ flush: constants.Z_SYNC_FLUSH }), (stream) =>
  stream.write("a", () => stream.end("b")),
);
await events(zlib.createInflate({ maxOutputLength: 1 }), (stream) => stream.end(zlib.deflateSync("abc")));
console.log(await text(byteByByte(Buffer.concat([zlib.gzipSync("a"), zlib.gzipSync("b")])).pipe(zlib.createUnzip())));

const damaged = zlib.createInflateRaw();
damaged.write(Buffer.of(0xff), () => console.log("the write called back"));
damaged.flush(() => console.log("the flush called back"));
console.log((await once(damaged, "error"))[0].message);

console.log("-- params and reset");
const changing = zlib.createDeflateRaw({ level: 9 });
changing.write("a".repeat(100));
await new Promise((resolve) => changing.params(0, constants.Z_DEFAULT_STRATEGY, resolve));
const changed = await buffer(changing.end("b".repeat(100)));
console.log(changed.includes("a".repeat(100)), changed.includes("b".repeat(100)), zlib.inflateRawSync(changed).length);
const reused = zlib.createDeflateRaw({ dictionary: Buffer.from("repeated") });
for (let round = 0; round < 2; round++) {
  reused.write("repeated");
  await flushed(reused, constants.Z_SYNC_FLUSH);
  console.log(reused.read());
  reused.reset();
}
reused.write("a");
for (const misuse of [
  () => reused.reset(),
  () => reused.params(10, 0),
  () => reused.flush(9),
  () => zlib.createBrotliCompress().flush(4),
  () => reused.destroy().reset(),
]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message.split("\n")[0]);
  }
}

console.log("-- a reader that does not read stops the work");
const bomb = zlib.createGunzip();
bomb.end(zlib.gzipSync(Buffer.alloc(4_000_000)));
await once(bomb, "readable");
await sleep(50);
console.log(bomb.readableLength <= 200_000, (await buffer(bomb)).length);
const sizes = await zlib
  .createInflate({ chunkSize: 64 })
  .end(zlib.deflateSync(Buffer.alloc(64)))
  .toArray();
console.log(sizes.map((chunk) => chunk.length));

console.log("-- as libraries use them");
function Derived(options) {
  zlib.Inflate.call(this, options);
}
inherits(Derived, zlib.Inflate);
console.log(await text(new Derived().end(zlib.deflateSync("inherited"))));
// minizlib, under tar, works a stream synchronously, and keeps it from closing.
const driven = new zlib.Gzip();
const handle = Object.assign(driven._handle, { close() {} });
const parts = [constants.Z_NO_FLUSH, constants.Z_FINISH].map((flush) => {
  driven._handle = handle;
  return Buffer.from(driven._processChunk(Buffer.from("twice "), flush));
});
console.log(`${zlib.gunzipSync(Buffer.concat(parts))}`);
// pngjs steps the handle itself.
const stepped = new zlib.Inflate({ chunkSize: 100 });
const [pixels, target] = [zlib.deflateSync("pixels"), stepped._outBuffer];
stepped._handle.writeSync(constants.Z_FINISH, pixels, 0, pixels.length, target, stepped._outOffset, stepped._chunkSize);
console.log(target.length, target.toString("utf8", 0, 6));
