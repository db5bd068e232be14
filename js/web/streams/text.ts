// TextEncoderStream and TextDecoderStream.
import { invalidArgType } from "../../core/internal/errors.ts";
import { TextDecoder, TextEncoder } from "../encoding.ts";
import { type ReadableStream, TransformStream, type WritableStream } from "../streams.ts";
import { customInspect, defineInterface, type InspectOptions, showFields, showName } from "../webidl.ts";

const REPLACEMENT_CHARACTER = "\ufffd";

function endsInHalfAPair(text: string): boolean {
  const last = text.charCodeAt(text.length - 1);
  return last >= 0xd800 && last <= 0xdbff;
}

function encodingTransform(): TransformStream<unknown, Uint8Array> {
  const encoder = new TextEncoder();
  /** The first half of a surrogate pair, whose second half may begin the next chunk. */
  let held = "";
  return new TransformStream({
    transform(chunk, output) {
      const text = `${held}${chunk}`;
      held = endsInHalfAPair(text) ? text.slice(-1) : "";
      if (text.length > held.length) output.enqueue(encoder.encode(text.slice(0, text.length - held.length)));
    },
    flush(output) {
      if (held !== "") output.enqueue(encoder.encode(REPLACEMENT_CHARACTER));
    },
  });
}

function decodingTransform(decoder: TextDecoder): TransformStream<Uint8Array, string> {
  return new TransformStream({
    transform(chunk, output) {
      // To a decoder, nothing is an empty chunk.
      if (chunk === undefined) throw invalidArgType("chunk", "an instance of ArrayBuffer or ArrayBufferView", chunk);
      const text = decoder.decode(chunk, { stream: true });
      if (text !== "") output.enqueue(text);
    },
    flush(output) {
      const text = decoder.decode();
      if (text !== "") output.enqueue(text);
    },
  });
}

export class TextEncoderStream {
  readonly #transform = encodingTransform();

  get encoding(): string {
    return "utf-8";
  }

  get readable(): ReadableStream<Uint8Array> {
    return this.#transform.readable;
  }

  get writable(): WritableStream<unknown> {
    return this.#transform.writable;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    const { encoding, readable, writable } = this;
    return depth < 0 ? showName(this, options) : showFields(this, { encoding, readable, writable }, options);
  }
}
defineInterface(TextEncoderStream, "TextEncoderStream");

export class TextDecoderStream {
  readonly #decoder: TextDecoder;
  readonly #transform: TransformStream<Uint8Array, string>;

  constructor(label = "utf-8", options: { fatal?: boolean; ignoreBOM?: boolean } | null = {}) {
    this.#decoder = new TextDecoder(label, options);
    this.#transform = decodingTransform(this.#decoder);
  }

  get encoding(): string {
    return this.#decoder.encoding;
  }

  get fatal(): boolean {
    return this.#decoder.fatal;
  }

  get ignoreBOM(): boolean {
    return this.#decoder.ignoreBOM;
  }

  get readable(): ReadableStream<string> {
    return this.#transform.readable;
  }

  get writable(): WritableStream<Uint8Array> {
    return this.#transform.writable;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    const { encoding, fatal, ignoreBOM, readable, writable } = this;
    const fields = { encoding, fatal, ignoreBOM, readable, writable };
    return depth < 0 ? showName(this, options) : showFields(this, fields, options);
  }
}
defineInterface(TextDecoderStream, "TextDecoderStream");
