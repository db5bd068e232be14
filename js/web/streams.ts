// The web's streams, from npm's web-streams-polyfill, and what the built-ins need to know of their insides.
import {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from "web-streams-polyfill";
import { defineHidden } from "../core/internal/primordials.ts";
import { customInspect, type InspectOptions, setAttributes, showFields, showName } from "./webidl.ts";

export {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
};

declare module "web-streams-polyfill" {
  interface ReadableStream {
    readonly _state: "readable" | "closed" | "errored";
    readonly _storedError: unknown;
    /** It has been read from, or cancelled. */
    readonly _disturbed: boolean;
    readonly _readableStreamController: { error(reason: unknown): void };
  }
  interface WritableStream {
    readonly _state: "writable" | "closed" | "erroring" | "errored";
    readonly _storedError: unknown;
    readonly _writableStreamController: { error(reason: unknown): void };
  }
  interface TransformStream {
    readonly _backpressure: boolean;
  }
  interface ReadableStreamDefaultReader {
    readonly _ownerReadableStream: unknown;
    readonly _readRequests: { length: number };
  }
  interface ReadableStreamBYOBReader {
    readonly _ownerReadableStream: unknown;
    readonly _readIntoRequests: { length: number };
  }
  interface WritableStreamDefaultWriter {
    readonly _ownerWritableStream: unknown;
  }
}

type Stream = ReadableStream | WritableStream;

const closings = new WeakMap<Stream, Promise<void>>();

async function awaitClosing(stream: Stream): Promise<void> {
  if (stream._state !== "closed" && stream._state !== "errored") {
    await new Promise((resolve) => defineHidden(stream, "_onSettled", resolve));
  }
  if (stream._state === "errored") throw stream._storedError;
}

/** Like a reader's or a writer's `closed`, but it leaves the stream unlocked. */
export function whenClosed(stream: Stream): Promise<void> {
  const closing = closings.get(stream) ?? awaitClosing(stream);
  closings.set(stream, closing);
  return closing;
}

/** Does what the stream's own source or sink would by `controller.error()`. */
export function failStream(stream: Stream, reason: unknown): void {
  if (stream instanceof ReadableStream) stream._readableStreamController.error(reason);
  else stream._writableStreamController.error(reason);
}

/** How packages such as readable-stream look into Node's own web streams. */
function reveal<Instance>(Class: { prototype: Instance }, name: string, read: (stream: Instance) => unknown): void {
  function get(this: Instance): unknown {
    return read(this);
  }
  setAttributes(Class.prototype as object, Symbol.for(`nodejs.${name}`), { get, configurable: true });
}

reveal(ReadableStream, "stream.disturbed", (stream) => stream._disturbed);
reveal(ReadableStream, "stream.readable", (stream) => stream._state === "readable");
reveal(WritableStream, "stream.writable", (stream) => stream._state === "writable");
for (const Class of [ReadableStream, WritableStream]) {
  reveal<Stream>(Class, "stream.errored", (stream) => stream._state === "errored");
  reveal<Stream>(Class, "webstream.isClosedPromise", (stream) => ({ promise: whenClosed(stream) }));
  reveal<Stream>(Class, "webstream.controllerErrorFunction", (stream) => (why: unknown) => failStream(stream, why));
}

/** The package keeps its state in ordinary properties, which are not for showing. */
function inspectAs<Instance extends object>(Class: { prototype: Instance }, fieldsOf: (it: Instance) => object): void {
  defineHidden(Class.prototype, customInspect, function (this: Instance, depth: number, options: InspectOptions) {
    return depth < 0 ? showName(this, options) : showFields(this, fieldsOf(this), options);
  });
  // The bundler renames a class that refers to itself.
  setAttributes(Class, "name", { value: Reflect.get(Class.prototype, Symbol.toStringTag) });
}

inspectAs(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: stream._state,
  supportsBYOB: stream._readableStreamController instanceof ReadableByteStreamController,
}));
inspectAs(WritableStream, ({ locked, _state: state }) => ({ locked, state }));
inspectAs(TransformStream, ({ readable, writable, _backpressure }) => ({
  readable,
  writable,
  backpressure: _backpressure,
}));
inspectAs(ReadableStreamDefaultReader, (reader) => ({
  stream: reader._ownerReadableStream,
  readRequests: reader._readRequests.length,
  close: reader.closed,
}));
inspectAs(ReadableStreamBYOBReader, (reader) => ({
  stream: reader._ownerReadableStream,
  readIntoRequests: reader._readIntoRequests.length,
  close: reader.closed,
}));
inspectAs(WritableStreamDefaultWriter, (writer) => ({
  stream: writer._ownerWritableStream,
  close: writer.closed,
  ready: writer.ready,
  desiredSize: writer._ownerWritableStream === undefined ? null : writer.desiredSize,
}));
inspectAs(ReadableStreamBYOBRequest, ({ view }) => ({ view }));
inspectAs(ByteLengthQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));
inspectAs(CountQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));
inspectAs(ReadableByteStreamController, () => ({}));
inspectAs(ReadableStreamDefaultController, () => ({}));
inspectAs(TransformStreamDefaultController, () => ({}));
inspectAs(WritableStreamDefaultController, () => ({}));
