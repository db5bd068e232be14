// CompressionStream and DecompressionStream.
import { codedError, invalidArgType } from "../core/internal/errors.ts";
import { bytesOf } from "../core/values/bytes.ts";
import { Engine, FORMATS, type Format, finishing, type Progress } from "./compression/engine.ts";
import defer * as encoding from "./encoding.ts";
import { failStream, ReadableStream, WritableStream } from "./streams.ts";
import { customInspect, defineInterface, type InspectOptions, showFields, showName, toEnum } from "./webidl.ts";

const NAMES = ["deflate", "deflate-raw", "gzip", "brotli"] as const;
const COMPRESSORS = [FORMATS.Deflate, FORMATS.DeflateRaw, FORMATS.Gzip, FORMATS.BrotliCompress];
const DECOMPRESSORS = [FORMATS.Inflate, FORMATS.InflateRaw, FORMATS.Gunzip, FORMATS.BrotliDecompress];
/** The largest chunk, and how much may wait for the reader before the work does. */
const ROOM = 64 * 1024;

function readChunk(chunk: unknown): Uint8Array {
  const bytes = bytesOf(chunk);
  if (bytes !== undefined) return bytes;
  // The standard refuses text, but Node takes it.
  if (typeof chunk === "string") return new encoding.TextEncoder().encode(chunk);
  if (chunk === null) throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  throw invalidArgType("chunk", "an instance of ArrayBuffer, Buffer, TypedArray, or DataView", chunk);
}

/** The standard has bad data give a TypeError. */
function asTypeError(error: Error & { code?: string }): Error {
  if (error instanceof TypeError) return error;
  return Object.assign(new TypeError(error.message, { cause: error }), { code: error.code });
}

/** A TransformStream would take in a whole chunk however far it expands. This waits for the reader between steps. */
class Pump {
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<unknown>;
  readonly #engine: Engine;
  #output!: { desiredSize: number | null; enqueue(chunk: Uint8Array): void; close(): void };
  #resume: (() => void) | undefined;
  #failure: { reason: unknown } | undefined;

  constructor(format: Format) {
    this.#engine = new Engine(format, { rejectsGarbage: true });
    this.readable = new ReadableStream<Uint8Array>(
      {
        start: (output) => {
          this.#output = output;
        },
        pull: () => this.#resume?.(),
        cancel: (reason) => {
          this.#fail(reason);
          failStream(this.writable, reason);
        },
      },
      { highWaterMark: ROOM, size: (chunk) => chunk.length },
    );
    this.writable = new WritableStream({
      start: (input) => {
        // `abort` would wait for the write, which may be waiting for a reader.
        const { signal } = input;
        signal.addEventListener("abort", () => this.#fail(signal.reason));
      },
      write: (chunk) => this.#convert(chunk, 0),
      close: async () => {
        await this.#convert(new Uint8Array(0), finishing(format));
        this.#engine.close();
        this.#output.close();
      },
    });
  }

  async #convert(chunk: unknown, flush: number): Promise<void> {
    try {
      this.#engine.feed(readChunk(chunk), flush);
      for (let hasMore = true; hasMore; ) {
        const progress = await this.#stepWhenWanted();
        if (progress.error) throw asTypeError(progress.error);
        if (progress.output.length > 0) this.#output.enqueue(progress.output);
        hasMore = progress.hasMore;
      }
    } catch (error) {
      this.#fail(error);
      throw this.#failure?.reason;
    }
  }

  /** After a failure the engine is closed, so this throws. */
  async #stepWhenWanted(): Promise<Progress> {
    if (this.#failure === undefined && (this.#output.desiredSize ?? 0) <= 0) {
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
      });
    }
    return new Promise((resolve) => this.#engine.startStep(ROOM, resolve));
  }

  #fail(reason: unknown): void {
    if (this.#failure !== undefined) return;
    this.#failure = { reason };
    this.#engine.close();
    failStream(this.readable, reason);
    this.#resume?.();
  }
}

function pumpFor(owner: string, formats: Format[], name: unknown): Pump {
  const known = toEnum(name, NAMES, "CompressionFormat", `Failed to construct '${owner}': 1st argument`);
  return new Pump(formats[NAMES.indexOf(known)]);
}

function show(stream: CompressionStream | DecompressionStream, depth: number, options: InspectOptions): string {
  const { readable, writable } = stream;
  return depth < 0 ? showName(stream, options) : showFields(stream, { readable, writable }, options);
}

export class CompressionStream {
  readonly #pump: Pump;

  constructor(format: unknown) {
    this.#pump = pumpFor("CompressionStream", COMPRESSORS, format);
  }

  get readable(): ReadableStream<Uint8Array> {
    return this.#pump.readable;
  }

  get writable(): WritableStream<unknown> {
    return this.#pump.writable;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    return show(this, depth, options);
  }
}
defineInterface(CompressionStream, "CompressionStream");

export class DecompressionStream {
  readonly #pump: Pump;

  constructor(format: unknown) {
    this.#pump = pumpFor("DecompressionStream", DECOMPRESSORS, format);
  }

  get readable(): ReadableStream<Uint8Array> {
    return this.#pump.readable;
  }

  get writable(): WritableStream<unknown> {
    return this.#pump.writable;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    return show(this, depth, options);
  }
}
defineInterface(DecompressionStream, "DecompressionStream");
