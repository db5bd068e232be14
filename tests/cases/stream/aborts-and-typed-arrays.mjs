// An aborted stream or pipeline gives the usual AbortError, with its cause. Any typed array is a chunk.
import { addAbortSignal, PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";

const show = (error) => console.log(error.constructor.name, error.code, error.cause);
const controller = new AbortController();
addAbortSignal(controller.signal, new PassThrough()).on("error", show);
controller.abort("first");

const second = new AbortController();
setImmediate(() => second.abort("second"));
await pipeline(new PassThrough(), new PassThrough(), { signal: second.signal }).catch(show);

new PassThrough().on("data", console.log).end(new Float32Array([1]));
