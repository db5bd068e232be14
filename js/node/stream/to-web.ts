// Readable.toWeb(), Writable.toWeb() and Duplex.toWeb().
import { AbortError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateObject } from "../../core/internal/validate.ts";
import {
  ByteLengthQueuingStrategy,
  type ReadableByteStreamController,
  ReadableStream,
  type ReadableStreamDefaultController,
  WritableStream,
  type WritableStreamDefaultController,
} from "../../web/streams.ts";
import { Buffer } from "../buffer/buffer.ts";
import { destroy } from "./destroy.ts";
import { isPrematureClose } from "./errors.ts";
import { watch } from "./finished.ts";
import { isDestroyed, isReadable, isWritable } from "./status.ts";
import type { AnyStream, Readable, Writable } from "./types.ts";

interface ReadableOptions {
  type?: unknown;
  strategy?: { highWaterMark?: number; size?(chunk: unknown): number };
}

/** To the web, a stream that was destroyed before its end has been aborted. */
function asWebReason(error: unknown): unknown {
  return isPrematureClose(error) ? new AbortError(undefined, { cause: error }) : error;
}

function strategyOf(isObjectMode: boolean | undefined, highWaterMark: number | undefined): object {
  if (isObjectMode || highWaterMark === undefined) return { highWaterMark };
  return new ByteLengthQueuingStrategy({ highWaterMark });
}

function sizeOfChunk(chunk: { byteLength?: number; length?: number } | undefined): number {
  return chunk?.byteLength ?? chunk?.length ?? 1;
}

export function readableToWeb(given: AnyStream, options: ReadableOptions = {}): ReadableStream {
  if (typeof given?._readableState !== "object") throw invalidArgType("streamReadable", "an stream.Readable", given);
  validateObject(options, "options");
  const isBytes = options.type === "bytes";
  if (!isBytes && options.type !== undefined) {
    throw invalidArgValue("options.type", options.type, "must be one of: 'bytes', undefined");
  }
  const source = given as Readable;
  let controller!: ReadableStreamDefaultController<unknown> & ReadableByteStreamController;
  let isCancelled = false;

  const underlying = {
    type: options.type as undefined,
    start(given: unknown): void {
      controller = given as typeof controller;
    },
    pull(): void {
      source.resume();
    },
    cancel(reason: unknown): void {
      isCancelled = true;
      destroy(source, reason);
    },
  };
  const { readableObjectMode: isObjectMode, readableHighWaterMark: highWaterMark } = source;
  const strategy = isBytes ? { highWaterMark } : (options.strategy ?? strategyOf(isObjectMode, highWaterMark));
  const stream = new ReadableStream(underlying, strategy);

  const stopWatching = watch(source, { writable: false }, (error) => {
    stopWatching();
    // Errors that follow belong to no one.
    source.on("error", () => {});
    if (isCancelled) return;
    isCancelled = true;
    if (error) {
      controller.error(asWebReason(error));
      return;
    }
    controller.close();
    if (isBytes) controller.byobRequest?.respond(0);
  });
  if (!isReadable(source)) return stream;

  source.pause();
  source.on("data", (chunk) => {
    if (isCancelled) return;
    // A copy, since a Buffer may share its memory and a byte stream takes what it is given.
    controller.enqueue(Buffer.isBuffer(chunk) && !isObjectMode ? new Uint8Array(chunk as Uint8Array) : chunk);
    if ((controller.desiredSize ?? 0) <= 0) source.pause();
  });
  return stream;
}

export function writableToWeb(given: AnyStream): WritableStream {
  if (typeof given?.write !== "function" || typeof given.on !== "function") {
    throw invalidArgType("streamWritable", "an stream.Writable", given);
  }
  if (isDestroyed(given) || !isWritable(given)) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }
  const sink = given as Writable;
  let controller!: WritableStreamDefaultController;
  let draining: PromiseWithResolvers<void> | undefined;
  let closing: PromiseWithResolvers<void> | undefined;

  const stopWatching = watch(sink, { readable: false }, (error) => {
    stopWatching();
    sink.on("error", () => {});
    if (!error && closing) {
      closing.resolve();
      return;
    }
    const reason = asWebReason(error) || new AbortError();
    draining?.reject(reason);
    closing?.reject(reason);
    controller.error(reason);
  });
  sink.on("drain", () => draining?.resolve());

  const underlying = {
    start(given: WritableStreamDefaultController): void {
      controller = given;
    },
    write(chunk: unknown): Promise<void> | undefined {
      const isRawBytes = !sink.writableObjectMode && chunk instanceof ArrayBuffer;
      sink.write(isRawBytes ? new Uint8Array(chunk) : chunk);
      draining = sink.writableNeedDrain ? Promise.withResolvers() : undefined;
      return draining?.promise;
    },
    abort(reason: unknown): void {
      destroy(sink, reason);
    },
    close(): Promise<void> | undefined {
      if (sink.writableEnded) return undefined;
      closing = Promise.withResolvers();
      sink.end();
      return closing.promise;
    },
  };
  const size = sink.writableObjectMode ? undefined : sizeOfChunk;
  return new WritableStream(underlying, { highWaterMark: sink.writableHighWaterMark, size });
}

export function duplexToWeb(duplex: AnyStream, options: { readableType?: unknown; type?: unknown } = {}): object {
  if (typeof duplex?._readableState !== "object" || typeof duplex._writableState !== "object") {
    throw invalidArgType("duplex", "an stream.Duplex", duplex);
  }
  validateObject(options, "options");
  const writable = writableToWeb(duplex);
  return { readable: readableToWeb(duplex, { type: options.readableType ?? options.type }), writable };
}
