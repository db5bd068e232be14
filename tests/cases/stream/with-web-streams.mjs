// Web streams where node:stream takes its own, and the adapters between the two.
import { once } from "node:events";
import * as stream from "node:stream";
import { text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";

const { addAbortSignal, compose, Duplex, PassThrough, Readable, Writable } = stream;
const report = (error) => console.log(error.name, error.code, error.cause?.code ?? error.cause);
const upperCase = () => new TransformStream({ transform: (chunk, out) => out.enqueue(`${chunk}`.toUpperCase()) });
const logging = () => new WritableStream({ write: (chunk) => console.log("wrote", chunk), abort: report });

await pipeline(ReadableStream.from(["a", "b"]), upperCase(), new PassThrough({ encoding: "utf8" }), logging());
console.log(await text(compose(upperCase(), new PassThrough(), upperCase()).end("composed")));
console.log(await text(Duplex.from(upperCase()).end("pair")));
console.log(await Duplex.from(new Blob(["b"])).toArray());

const watched = ReadableStream.from(["c"]);
const status = () => [watched.locked, stream.isDisturbed(watched), stream.isReadable(watched)];
const finishing = finished(watched);
console.log(status());
await Promise.all([finishing, text(watched)]);
console.log(status());

for (const web of [new ReadableStream(), new WritableStream()]) {
  const controller = new AbortController();
  addAbortSignal(controller.signal, web);
  setImmediate(() => controller.abort("why"));
  await finished(web).catch(report);
  console.log(stream.isErrored(web));
}

// Each kind of ending crosses each adapter.
const source = new Readable({ read() {} });
await Readable.toWeb(source).cancel(new RangeError());
report(source.errored);
const cutShort = new Readable({ read() {} });
setImmediate(() => cutShort.destroy());
await text(Readable.toWeb(cutShort)).catch(report);
const failing = new Writable({ write: (_chunk, _encoding, done) => done(new SyntaxError()) });
await ReadableStream.from(["d"]).pipeTo(Writable.toWeb(failing)).catch(report);
await once(Readable.fromWeb(new ReadableStream({ cancel: report })).destroy(new EvalError()), "error");
await once(Writable.fromWeb(logging()).destroy(new URIError()), "error");
await text(Readable.fromWeb(new ReadableStream({ pull: (out) => out.error(new TypeError()) }))).catch(report);

const { readable, writable } = Duplex.toWeb(new PassThrough());
const [, echoed] = await Promise.all([ReadableStream.from(["e", "f"]).pipeTo(writable), text(readable)]);
console.log(echoed, await text(Duplex.fromWeb(upperCase()).end("g")));

const bytes = Readable.toWeb(Readable.from([Buffer.from("hij")], { objectMode: false }), { type: "bytes" });
const reader = bytes.getReader({ mode: "byob" });
for (let turn = 0; turn < 3; turn++) console.log(await reader.read(new Uint8Array(2)));
