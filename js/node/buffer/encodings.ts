// Buffer's encodings. Each is as forgiving of bad input as Node's.
import { decodeUtf8, encodeUtf8 } from "native:utf8";
import { codedError } from "../../core/internal/errors.ts";

export interface Encoding {
  name: string;
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
  /** How many of the leading `room` bytes make whole characters. Absent if any cut will do. */
  wholeCharacters?(bytes: Uint8Array, room: number): number;
}

/** Keeps a call's arguments well within the stack. */
const UNITS_PER_CALL = 8192;

function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  let text = "";
  for (let start = 0; start < units.length; start += UNITS_PER_CALL) {
    text += Reflect.apply(String.fromCharCode, undefined, units.subarray(start, start + UNITS_PER_CALL));
  }
  return text;
}

function fillWithCodeUnits<Units extends Uint8Array | Uint16Array>(units: Units, text: string): Units {
  for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
  return units;
}

function encodeLatin1(text: string): Uint8Array {
  return fillWithCodeUnits(new Uint8Array(text.length), text);
}

/** Takes either alphabet, skips other characters, and stops at the padding. */
function encodeBase64(text: string): Uint8Array {
  const [beforePadding] = text.split("=", 1);
  const digits = beforePadding
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z0-9+/]/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Stops at the first pair that is not hexadecimal. */
function encodeHex(text: string): Uint8Array {
  const firstBad = text.search(/[^0-9a-f]/i);
  const digits = firstBad === -1 ? text.length : firstBad;
  return Uint8Array.fromHex(text.slice(0, digits - (digits % 2)));
}

/** Up to this length, ASCII is converted sooner in script than a native call returns. */
const SHORT_TEXT = 128;

function encodeText(text: string): Uint8Array {
  return text.length <= SHORT_TEXT && !/[^\0-\x7f]/.test(text) ? encodeLatin1(text) : encodeUtf8(text);
}

function decodeText(bytes: Uint8Array): string {
  if (bytes.length > SHORT_TEXT) return decodeUtf8(bytes);
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] > 0x7f) return decodeUtf8(bytes);
  }
  return Reflect.apply(String.fromCharCode, undefined, bytes);
}

const utf8: Encoding = {
  name: "utf8",
  encode: encodeText,
  decode: decodeText,
  wholeCharacters(bytes, room) {
    let end = room;
    while ((bytes[end] & 0xc0) === 0x80) end--;
    return end;
  },
};

const utf16le: Encoding = {
  name: "utf16le",
  encode: (text) => new Uint8Array(fillWithCodeUnits(new Uint16Array(text.length), text).buffer),
  // The copy aligns the bytes.
  decode: (bytes) => fromCodeUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >>> 1)),
  wholeCharacters: (_bytes, room) => room - (room % 2),
};

const latin1: Encoding = { name: "latin1", encode: encodeLatin1, decode: fromCodeUnits };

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
    ascii: {
      name: "ascii",
      encode: encodeLatin1,
      decode: (bytes) => fromCodeUnits(new Uint8Array(bytes).map((byte) => byte & 0x7f)),
    },
    hex: { name: "hex", encode: encodeHex, decode: (bytes) => bytes.toHex() },
    base64: { name: "base64", encode: encodeBase64, decode: (bytes) => bytes.toBase64() },
    base64url: {
      name: "base64url",
      encode: encodeBase64,
      decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
    },
  } satisfies Record<string, Encoding>,
  null,
);

export function findEncoding(name: unknown): Encoding | undefined {
  return encodings[name as string] ?? encodings[`${name}`.toLowerCase()];
}

export function encodingNamed(name: unknown = "utf8"): Encoding {
  const encoding = findEncoding(name);
  if (encoding === undefined) throw codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}
