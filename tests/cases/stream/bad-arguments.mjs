import { addAbortSignal, compose, Duplex, finished, pipeline, Readable, Transform, Writable } from "node:stream";
import { pipeline as awaitPipeline } from "node:stream/promises";

const ignore = () => {};
const source = () => Readable.from(["a"]);
const mistakes = [
  () => new Readable({ highWaterMark: -1 }),
  () => new Duplex({ writableHighWaterMark: 1.5 }),
  () => new Writable({ defaultEncoding: "morse" }),
  () => new Writable().write(null),
  () => new Writable().write(5),
  () => new Writable().write("a"),
  () => new Transform().write("a"),
  () => new Readable().toArray(),
  () => new Readable().read(2 ** 31),
  () => Readable.from(5),
  () => Readable.from([null]).toArray(),
  () => Duplex.from(5),
  () => Duplex.from(() => 5),
  () => finished({}, ignore),
  () => finished(source()),
  () => addAbortSignal({}, source()),
  () => pipeline(source(), ignore),
  () => pipeline(source(), new Writable()),
  () => awaitPipeline(ignore, ignore),
  () => awaitPipeline(source(), ignore, ignore),
  () => awaitPipeline(source(), new Writable().destroy()),
  () => compose(),
  () => source().map(5),
  () => source().map(ignore, { concurrency: 0 }),
  () => source().take(-1),
  () => source().toArray({ signal: 5 }),
  () => Readable.from([]).reduce(ignore),
  () => Readable.fromWeb({}),
  () => Readable.toWeb({}),
  () => Writable.toWeb({}),
  () => Duplex.fromWeb({ readable: new ReadableStream() }),
];
for (const mistake of mistakes) {
  try {
    console.log("no error", await mistake());
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}
