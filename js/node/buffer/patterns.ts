// The methods of a Buffer that look for a run of bytes, or repeat one.
import { find, repeat } from "native:buffer";
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger, validateString } from "../../core/internal/validate.ts";
import { isUint8Array } from "./class.ts";
import { type Encoding, encodingNamed, findEncoding, utf8 } from "./encodings.ts";

const oneByte = new Uint8Array(1);

function asOneByte(value: unknown): Uint8Array {
  oneByte[0] = value as number;
  return oneByte;
}

interface Needle {
  bytes: Uint8Array;
  /** UTF-16 matches only at whole code units. */
  isUtf16: boolean;
}

function toNeedle(value: unknown, name: unknown): Needle {
  if (typeof value === "number") return { bytes: asOneByte(value), isUtf16: false };
  if (typeof value === "string") {
    const encoding = encodingNamed(name);
    return { bytes: encoding.encode(value), isUtf16: encoding.name === "utf16le" };
  }
  if (isUint8Array(value)) return { bytes: value, isUtf16: findEncoding(name)?.name === "utf16le" };
  throw invalidArgType("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
}

/** As in Node, whatever is not finite counts as zero. */
function toEnd(end: unknown): number {
  const number = +(end as number);
  return Number.isFinite(number) ? Math.max(Math.trunc(number), 0) : 0;
}

function even(number: number): number {
  return number - (number % 2);
}

/** The encoding may come in place of `start` or `end`. */
function search(
  bytes: Uint8Array,
  forwards: boolean,
  value: unknown,
  start: unknown,
  end: unknown,
  name: unknown,
): number {
  if (!ArrayBuffer.isView(bytes))
    throw invalidArgType("buffer", "an instance of Buffer, TypedArray, or DataView", bytes);
  if (typeof start === "string")
    return search(bytes, forwards, value, undefined, typeof end === "string" ? undefined : end, start);
  if (typeof end === "string") return search(bytes, forwards, value, start, undefined, end);
  let from = Math.trunc(+(start as number));
  const { bytes: whole, isUtf16 } = toNeedle(value, name);

  const length = isUtf16 && typeof value === "string" ? even(bytes.byteLength) : bytes.byteLength;
  const limit = end === undefined ? length : Math.min(toEnd(end), length);
  const stop = isUtf16 ? even(limit) : limit;
  if (Number.isNaN(from)) from = forwards ? 0 : bytes.byteLength;
  if (from < 0) from += length;
  if (whole.length === 0) return Math.max(0, Math.min(from, stop));
  if (forwards ? Math.max(from, 0) + whole.length > length : from < 0 || whole.length > stop) return -1;

  const needle = isUtf16 && whole.length % 2 === 1 ? whole.subarray(0, -1) : whole;
  if (needle.length === 0) return -1;
  const first = Math.min(Math.max(from, 0), length - whole.length);
  return find(bytes, stop, needle, isUtf16 ? even(first) : first, forwards, isUtf16);
}

function toPattern(value: unknown, encoding: Encoding): ArrayBufferView {
  if (typeof value === "string") return value === "" ? asOneByte(0) : encoding.encode(value);
  return ArrayBuffer.isView(value) ? value : asOneByte(value);
}

/** The encoding counts only for a text, and may then come in place of `start` or `end`. */
export function fillRange(bytes: Uint8Array, value: unknown, start: unknown, end: unknown, name: unknown): void {
  let encoding = utf8;
  if (typeof value === "string") {
    if (typeof start === "string" || start === undefined) {
      fillRange(bytes, value, 0, bytes.length, start);
      return;
    }
    if (typeof end === "string") {
      fillRange(bytes, value, start, bytes.length, end);
      return;
    }
    if (name !== undefined && name !== null && name !== "") {
      validateString(name, "encoding");
      encoding = encodingNamed(name);
    }
  }
  const first = start === undefined ? 0 : start;
  const last = start === undefined || end === undefined ? bytes.length : end;
  validateInteger(first, "offset", 0);
  validateInteger(last, "end", 0, bytes.length);
  if (start !== undefined && first >= last) return;

  const pattern = toPattern(value, encoding);
  if (pattern.byteLength === 0 && first < last) throw invalidArgValue("value", value);
  repeat(bytes, first, last, pattern);
}

export const patternMethods = {
  indexOf(this: Uint8Array, value: unknown, start?: unknown, end?: unknown, encoding?: unknown): number {
    return search(this, true, value, start, end, encoding);
  },

  lastIndexOf(this: Uint8Array, value: unknown, start?: unknown, end?: unknown, encoding?: unknown): number {
    return search(this, false, value, start, end, encoding);
  },

  includes(this: Uint8Array, value: unknown, start?: unknown, end?: unknown, encoding?: unknown): boolean {
    return search(this, true, value, start, end, encoding) !== -1;
  },

  fill(this: Uint8Array, value: unknown, start?: unknown, end?: unknown, encoding?: unknown): Uint8Array {
    fillRange(this, value, start, end, encoding);
    return this;
  },
};
