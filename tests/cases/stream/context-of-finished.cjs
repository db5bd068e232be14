// The callbacks of finished() and pipeline() run in their caller's context, whoever ends the stream.
const { AsyncLocalStorage } = require("node:async_hooks");
const { finished, PassThrough, pipeline } = require("node:stream");

const storage = new AsyncLocalStorage();
const source = new PassThrough();
storage.run("watcher", () => finished(source, () => console.log("finished", storage.getStore())));
storage.run("piper", () => pipeline(source, new PassThrough(), () => console.log("pipeline", storage.getStore())));
storage.run("writer", () => setImmediate(() => source.end("chunk")));
