const early = require("./support/loaded-early.cjs");
const web = new ReadableStream({ pull: (controller) => controller.enqueue(read()) }, { highWaterMark: 0 }).getReader();
const { AsyncLocalStorage } = require("node:async_hooks");

const storage = new AsyncLocalStorage();
const read = () => storage.getStore();
storage.run("followed", async () => {
  console.log(await early.chain(read), await early.wait(read), (await web.read()).value);
  const doubling = new TransformStream({ transform: (_chunk, output) => output.enqueue(read()) });
  await ReadableStream.from([1])
    .pipeThrough(doubling)
    .pipeTo(new WritableStream({ write: (chunk) => console.log(chunk, read()) }));
});
