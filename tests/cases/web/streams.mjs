// Web streams load after these have been broken, and use none of them.
import { createRequire } from "node:module";

for (const name of ["queueMicrotask", "setTimeout", "setImmediate", "AbortController", "DOMException"]) {
  globalThis[name] = () => {
    throw new Error(`${name} was used`);
  };
}
const web = createRequire(import.meta.url)("node:stream/web");
console.log(web.ReadableStream === ReadableStream, web.TextDecoderStream === TextDecoderStream, ReadableStream.name);

const halves = ReadableStream.from(["a\ud83d", "\ude00", "", "\ud83d"]);
const [bytes, copy] = halves.pipeThrough(new TextEncoderStream()).tee();
console.log(await Array.fromAsync(bytes), await Array.fromAsync(copy.pipeThrough(new TextDecoderStream())));

const broken = ReadableStream.from([Uint8Array.of(0xc3)]).pipeThrough(new TextDecoderStream("utf8", { fatal: true }));
await Array.fromAsync(broken).catch((error) => console.log(error.code));

let signal;
const sink = new WritableStream({ start: (controller) => ({ signal } = controller) });
await sink.abort("enough");
console.log(signal.reason, sink, new TransformStream(), new CountQueuingStrategy({ highWaterMark: 2 }));

console.log(JSON.stringify([bytes, sink, new TransformStream()]), await ReadableStream.from([1]).getReader().read());

function locked() {
  const stream = new ReadableStream();
  stream.getReader();
  return stream;
}
function released(holder) {
  holder.releaseLock();
  return holder;
}
function closed(source) {
  let controller;
  new ReadableStream({ ...source, start: (given) => (controller = given) });
  controller.close();
  return controller;
}
const mistakes = [
  () => locked().getReader(),
  () => locked().pipeTo(new WritableStream()),
  () => closed().enqueue(1),
  () => closed({ type: "bytes" }).close(),
  () => released(new ReadableStream().getReader()).read(),
  () => released(new WritableStream().getWriter()).write(1),
  () => released(new WritableStream().getWriter()).closed,
  () => new ReadableStreamDefaultController(),
];
for (const mistake of mistakes) {
  try {
    await mistake();
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}
