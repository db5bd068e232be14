// Undoes a response's Content-Encoding. As in browsers, a body that stops short is no error.
import type { Duplex } from "../node/stream/classes.ts";
import { classes } from "../node/zlib/streams.ts";
import { constants } from "../web/compression/constants.ts";

/** Each one multiplies what a small response can grow to. */
const MOST_CODINGS = 5;
const KNOWN = ["gzip", "x-gzip", "deflate", "br"];
const ZLIB_METHOD = 8;

interface Listener {
  /** Returns whether there is room for more. */
  onData(chunk: Uint8Array): boolean;
  onDrain(): void;
  onEnd(): void;
  onError(error: unknown): void;
}

function streamFor(coding: string, firstByte: number): Duplex {
  if (coding === "br") return new classes.BrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });
  const options = { finishFlush: constants.Z_SYNC_FLUSH };
  if (coding !== "deflate") return new classes.Gunzip(options);
  // Some servers leave out the wrapper that "deflate" is meant to have.
  return (firstByte & 0x0f) === ZLIB_METHOD ? new classes.Inflate(options) : new classes.InflateRaw(options);
}

/** Undoes the last of the codings, and has another of its kind undo the rest. */
export class Decoder {
  readonly #coding: string;
  readonly #listener: Listener;
  readonly #next: Decoder | undefined;
  /** Made when the first byte has come. */
  #stream: Duplex | undefined;

  constructor(codings: string[], listener: Listener) {
    this.#coding = codings[codings.length - 1];
    this.#listener = listener;
    if (codings.length === 1) return;
    this.#next = new Decoder(codings.slice(0, -1), { ...listener, onDrain: () => this.#stream?.resume() });
  }

  /** Returns whether there is room for more. */
  push(chunk: Uint8Array): boolean {
    if (chunk.length === 0) return true;
    this.#stream ??= this.#open(chunk[0]);
    return this.#stream.write(chunk);
  }

  end(): void {
    if (this.#stream === undefined) this.#listener.onEnd();
    else this.#stream.end();
  }

  resume(): void {
    (this.#next ?? this.#stream)?.resume();
  }

  destroy(): void {
    this.#stream?.destroy();
    this.#next?.destroy();
  }

  #open(firstByte: number): Duplex {
    const stream = streamFor(this.#coding, firstByte);
    const next = this.#next;
    const { onData, onDrain, onEnd, onError } = this.#listener;
    stream.on("data", (chunk: Uint8Array) => (next ? next.push(chunk) : onData(chunk)) || stream.pause());
    stream.on("end", () => (next ? next.end() : onEnd()));
    return stream.on("drain", onDrain).on("error", onError);
  }
}

/** Undefined if a coding is unknown: the script then gets the bytes as they came. */
export function decoderFor(header: string, listener: Listener): Decoder | undefined {
  const codings = header.split(",").map((coding) => coding.trim().toLowerCase());
  if (codings.length > MOST_CODINGS) {
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MOST_CODINGS}`);
  }
  return codings.every((coding) => KNOWN.includes(coding)) ? new Decoder(codings, listener) : undefined;
}
