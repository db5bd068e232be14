// node:stream. The classes load at once, and the rest of js/node/stream/ when it is first called.
import { defineProperty } from "../core/internal/primordials.ts";
import defer * as types from "../core/values/types.ts";
import type { SignalLike } from "../web/abort-listener.ts";
import { Duplex, finished, PassThrough, pipeline, Readable, Stream, Transform, Writable } from "./stream/classes.ts";
import defer * as composing from "./stream/compose.ts";
import defer * as destroying from "./stream/destroy.ts";
import defer * as pairs from "./stream/pair.ts";
import defer * as promises from "./stream/promises.ts";
import defer * as signals from "./stream/signal.ts";
import { getDefaultHighWaterMark, isView, setDefaultHighWaterMark, viewAsBuffer } from "./stream/state.ts";
import defer * as status from "./stream/status.ts";
import type { AnyStream } from "./stream/types.ts";

const promisified = Symbol.for("nodejs.util.promisify.custom");
defineProperty(finished, promisified, { enumerable: true, get: () => promises.default.finished });
defineProperty(pipeline, promisified, { enumerable: true, get: () => promises.default.pipeline });
defineProperty(Stream, "promises", { enumerable: true, configurable: true, get: () => promises.default });

export default Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  finished,
  pipeline,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  addAbortSignal: (signal: SignalLike, stream: unknown) => signals.addAbortSignal(signal, stream),
  compose: (...stages: unknown[]) => composing.compose(stages),
  destroy: (stream: AnyStream, error?: unknown) => destroying.destroy(stream, error),
  duplexPair: (options?: object) => pairs.duplexPair(options),
  isDestroyed: (stream: unknown) => status.isDestroyed(stream),
  isDisturbed: (stream: unknown) => status.isDisturbed(stream),
  isErrored: (stream: unknown) => status.isErrored(stream),
  isReadable: (stream: unknown) => status.isReadable(stream),
  isWritable: (stream: unknown) => status.isWritable(stream),
  // Copies of node:stream on npm call these.
  _isArrayBufferView: isView,
  _isUint8Array: (value: unknown) => types.isUint8Array(value),
  _uint8ArrayToBuffer: viewAsBuffer,
});
