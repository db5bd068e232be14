// Buffer's encodings. Each is as forgiving of bad input as Node's.
import * as native from "native:buffer";
import { codedError } from "../../core/internal/errors.ts";
import defer * as inspection from "../util/inspect.ts";
import { adoptAsBuffer, type Buffer, newBuffer } from "./class.ts";

export interface Encoding {
  readonly name: string;
  /** For base 64 and hexadecimal, it takes the text to be well formed. */
  byteLength(text: string): number;
  encode(text: string): Buffer;
  /** Writes as many whole characters as fit between the two, and gives the number of bytes. */
  write(bytes: Uint8Array, text: string, start: number, end: number): number;
  read(bytes: Uint8Array, start: number, end: number): string;
}

function ofCharacters(name: string, { byteLength, write, read }: Omit<Encoding, "name" | "encode">): Encoding {
  function encode(text: string): Buffer {
    const bytes = newBuffer(byteLength(text));
    write(bytes, text, 0, bytes.length);
    return bytes;
  }
  return { name, byteLength, encode, write, read };
}

interface Digits {
  byteLength(text: string): number;
  parse(text: string): Uint8Array;
  format(bytes: Uint8Array): string;
}

function ofDigits(name: string, { byteLength, parse, format }: Digits): Encoding {
  return {
    name,
    byteLength,
    encode: (text) => adoptAsBuffer(parse(text)),
    write: (bytes, text, start, end) => native.copy(parse(text), 0, end - start, bytes, start),
    read(bytes, start, end) {
      const isWhole = end - start === bytes.length && bytes instanceof Uint8Array;
      return format(isWhole ? bytes : new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start));
    },
  };
}

const latin1 = ofCharacters("latin1", {
  byteLength: (text) => text.length,
  write: native.writeLatin1,
  read: native.readLatin1,
});

/** Node looks only at the low byte of each character. */
function lowBytes(text: string): string {
  return native.readLatin1(latin1.encode(text), 0, text.length);
}

/** Takes either alphabet, skips other characters, and stops at the padding. */
function parseBase64(text: string, alphabet: "base64" | "base64url"): Uint8Array {
  try {
    return Uint8Array.fromBase64(text, { alphabet });
  } catch {
    const [beforePadding] = lowBytes(text).split("=", 1);
    const digits = beforePadding
      .replaceAll("-", "+")
      .replaceAll("_", "/")
      .replace(/[^A-Za-z0-9+/]/g, "");
    return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  }
}

function base64Length(text: string): number {
  let digits = text.length;
  if (text[digits - 1] === "=") digits--;
  if (digits > 1 && text[digits - 1] === "=") digits--;
  return Math.floor((digits * 3) / 4);
}

/** Stops at the first pair that is not hexadecimal. */
function parseHex(text: string): Uint8Array {
  try {
    return Uint8Array.fromHex(text);
  } catch {
    const narrow = lowBytes(text);
    const firstBad = narrow.search(/[^0-9a-f]/i);
    const digits = firstBad === -1 ? narrow.length : firstBad;
    return Uint8Array.fromHex(narrow.slice(0, digits - (digits % 2)));
  }
}

export const utf8 = ofCharacters("utf8", {
  byteLength: native.utf8Length,
  write: native.writeUtf8,
  read: native.readUtf8,
});

const utf16le = ofCharacters("utf16le", {
  byteLength: (text) => text.length * 2,
  write: native.writeUtf16,
  read: native.readUtf16,
});

const encodings: Record<string, Encoding | undefined> = Object.setPrototypeOf(
  {
    utf8,
    "utf-8": utf8,
    utf16le,
    "utf-16le": utf16le,
    ucs2: utf16le,
    "ucs-2": utf16le,
    latin1,
    binary: latin1,
    ascii: ofCharacters("ascii", { ...latin1, read: native.readAscii }),
    hex: ofDigits("hex", {
      byteLength: (text) => text.length >>> 1,
      parse: parseHex,
      format: (bytes) => bytes.toHex(),
    }),
    base64: ofDigits("base64", {
      byteLength: base64Length,
      parse: (text) => parseBase64(text, "base64"),
      format: (bytes) => bytes.toBase64(),
    }),
    base64url: ofDigits("base64url", {
      byteLength: base64Length,
      parse: (text) => parseBase64(text, "base64url"),
      format: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
    }),
  } satisfies Record<string, Encoding>,
  null,
);

export function findEncoding(name: unknown): Encoding | undefined {
  const text = `${name}`;
  return encodings[text] ?? encodings[text.toLowerCase()];
}

export function encodingNamed(name: unknown = "utf8"): Encoding {
  const encoding = findEncoding(name);
  if (encoding === undefined) throw unknownEncoding(name);
  return encoding;
}

export function unknownEncoding(name: unknown): Error {
  const shown = typeof name === "string" ? name : inspection.inspect(name, { depth: 0 });
  return codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${shown}`);
}
