// Streams carry data with back-pressure, and an error or an abort destroys the whole pipeline.
const stream = require("node:stream");
const { finished, pipeline } = require("node:stream/promises");
const { Duplex, PassThrough, Readable, Transform, Writable } = stream;

async function main() {
  console.log([stream, Readable, Writable, Duplex, Transform, PassThrough].map(({ name }) => name));
  console.log(stream.getDefaultHighWaterMark(false), new PassThrough() instanceof require("node:events"));

  const upper = new Transform({ transform: (chunk, _encoding, done) => done(null, chunk.toString().toUpperCase()) });
  const slow = new Writable({
    highWaterMark: 1,
    write(chunk, _encoding, done) {
      console.log("wrote", chunk);
      setTimeout(done, 1);
    },
  });
  await pipeline(Readable.from(["a", "b"]), upper, slow);
  console.log(slow.writableFinished);

  const text = new PassThrough().setEncoding("utf8");
  text.write(Buffer.from("€").subarray(0, 1));
  text.end(Buffer.from("€").subarray(1));
  console.log(await text.toArray());

  const stalled = new Readable({ read() {} });
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1);
  await pipeline(stalled, new PassThrough(), { signal: controller.signal }).catch(({ name, code }) => {
    console.log(name, code, stalled.destroyed);
  });

  const unfinished = new Writable();
  await unfinished[Symbol.asyncDispose]();
  console.log(unfinished.closed, unfinished.errored.name);

  const cut = new PassThrough();
  setImmediate(() => cut.destroy());
  await finished(cut).catch(({ code }) => console.log(code));
  new PassThrough()
    .end()
    .on("error", ({ code }) => console.log(code))
    .write("late");
}
main();
