// npm's StringDecoder, taught base64url and to take any view of bytes.
import decoderPackage from "string_decoder/lib/string_decoder.js";
import { Buffer } from "./buffer/buffer.ts";
import { encodingNamed } from "./buffer/encodings.ts";
import { invalidArgType } from "../core/internal/errors.ts";

interface Decoder {
  encoding: string;
  write(chunk: Uint8Array): string;
  end(): string;
}

const inner = Symbol("decoder");
type Wrapper = Decoder & { [inner]: Decoder };

function inAlphabetOf(decoder: Wrapper, text: string): string {
  if (decoder.encoding !== "base64url") return text;
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A function and not a class, because libraries inherit from it with `StringDecoder.call(this)`. */
function StringDecoder(this: Wrapper, encoding?: string): void {
  const { name } = encodingNamed(encoding || undefined);
  this.encoding = name;
  const decoder = new decoderPackage.StringDecoder(name === "base64url" ? "base64" : name);
  Object.defineProperty(this, inner, { value: decoder });
}

Object.assign(StringDecoder.prototype, {
  write(this: Wrapper, chunk: unknown): string {
    if (typeof chunk === "string") return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw invalidArgType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
    }
    const bytes = Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    return inAlphabetOf(this, this[inner].write(bytes));
  },

  end(this: Wrapper, chunk?: Uint8Array): string {
    const text = (chunk === undefined ? "" : this.write(chunk)) + inAlphabetOf(this, this[inner].end());
    // The package keeps its count of missing bytes, which would spoil the decoder's next use.
    Object.assign(this[inner], { lastNeed: 0, lastTotal: 0 });
    return text;
  },
});

export default { StringDecoder };
