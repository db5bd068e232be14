// node:string_decoder: turns chunks of bytes into text, holding back the end of a character that is not yet whole.
import { invalidArgType } from "../core/internal/errors.ts";
import { defineHidden } from "../core/internal/primordials.ts";
import { Buffer } from "./buffer/buffer.ts";
import { encodingNamed } from "./buffer/encodings.ts";
import { callableClass } from "./net/callable.ts";

const held = Symbol("held bytes");
const NONE = new Uint8Array(0);

/** By its first byte. */
function utf8Length(byte: number): number {
  return byte >= 0xf8 || byte < 0xc0 ? 1 : byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
}

function unfinishedUtf8(bytes: Uint8Array): number {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = bytes[bytes.length - count];
    if ((byte & 0xc0) !== 0x80) return utf8Length(byte) > count ? count : 0;
  }
  return 0;
}

/** @param earlier How many of the bytes were held back before. What they began is given out once it is whole. */
function unfinishedUtf16(bytes: Uint8Array, earlier: number): number {
  const begun = earlier > 1 ? 4 : earlier * 2;
  if (bytes.length <= begun) return bytes.length === begun ? 0 : bytes.length;
  const endsInHighSurrogate = (bytes[bytes.length - 1] & 0xfc) === 0xd8;
  return bytes.length % 2 || (endsInHighSurrogate ? 2 : 0);
}

/** How many bytes at the end must wait for more. */
function unfinished(encoding: string, bytes: Uint8Array, earlier: number): number {
  if (encoding === "utf8") return unfinishedUtf8(bytes);
  if (encoding === "utf16le") return unfinishedUtf16(bytes, earlier);
  return encoding === "base64" || encoding === "base64url" ? bytes.length % 3 : 0;
}

function decode(bytes: Uint8Array, encoding: string, end = bytes.length): string {
  return end === 0 ? "" : Reflect.apply(Buffer.prototype.toString, bytes, [encoding, 0, end]);
}

class StringDecoder {
  declare encoding: string;
  declare [held]: Uint8Array;

  write(chunk: unknown): string {
    if (typeof chunk === "string") return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw invalidArgType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
    }
    const given =
      chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const earlier = this[held].length;
    const bytes: Uint8Array = earlier > 0 ? Buffer.concat([this[held], given]) : given;
    const end = bytes.length - unfinished(this.encoding, bytes, earlier);
    // A copy, since the caller may reuse its chunk.
    this[held] = end === bytes.length ? NONE : new Uint8Array(bytes.subarray(end));
    return decode(bytes, this.encoding, end);
  }

  end(chunk?: unknown): string {
    const text = (chunk === undefined ? "" : this.write(chunk)) + decode(this[held], this.encoding);
    this[held] = NONE;
    return text;
  }

  /** The size of the character that is held back. */
  get lastTotal(): number {
    const bytes = this[held];
    if (bytes.length === 0) return 0;
    if (this.encoding === "utf8") return utf8Length(bytes[0]);
    return this.encoding === "utf16le" ? (bytes.length === 1 ? 2 : 4) : 3;
  }

  get lastNeed(): number {
    return this.lastTotal - this[held].length;
  }
}

// Libraries inherit from it with `StringDecoder.call(this)`.
const CallableDecoder = callableClass(StringDecoder, (decoder: StringDecoder, encoding?: string) => {
  decoder.encoding = encodingNamed(encoding || undefined).name;
  defineHidden(decoder, held, NONE);
});

export default { StringDecoder: CallableDecoder };
