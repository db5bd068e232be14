// The methods of a Buffer that look for a run of bytes, or repeat one.
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import { encodingNamed, findEncoding } from "./encodings.ts";

const FORWARDS = 1;
const BACKWARDS = -1;

function toNeedle(value: unknown, encoding: unknown): Uint8Array {
  if (typeof value === "number") return new Uint8Array([value]);
  if (typeof value === "string") return encodingNamed(encoding).encode(value);
  if (value instanceof Uint8Array) return value;
  throw invalidArgType("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
}

function matchesAt(haystack: Uint8Array, needle: Uint8Array, start: number): boolean {
  for (let index = 0; index < needle.length; index++) {
    if (haystack[start + index] !== needle[index]) return false;
  }
  return true;
}

/** The encoding may come in place of `from`. */
function search(haystack: Uint8Array, direction: number, value: unknown, from: unknown, encoding: unknown): number {
  if (typeof from === "string") return search(haystack, direction, value, undefined, from);
  const needle = toNeedle(value, encoding);
  let start = Math.trunc(Number(from));
  if (Number.isNaN(start)) start = direction === FORWARDS ? 0 : haystack.length;
  if (start < 0) start += haystack.length;
  if (needle.length === 0) return Math.max(0, Math.min(start, haystack.length));

  // UTF-16 text matches only at whole code units.
  const width = typeof value !== "number" && findEncoding(encoding)?.name === "utf16le" ? 2 : 1;
  const last = haystack.length - needle.length;
  start = direction === FORWARDS ? Math.max(start, 0) : Math.min(start, last);
  if (start < 0 || start > last) return -1;
  for (let index = start - (start % width); index >= 0 && index <= last; index += direction * width) {
    if (haystack[index] === needle[0] && matchesAt(haystack, needle, index)) return index;
  }
  return -1;
}

function toPattern(value: unknown, encoding: unknown): Uint8Array {
  if (typeof value === "string") return encodingNamed(encoding).encode(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return new Uint8Array([Number(value)]);
}

function repeat(pattern: Uint8Array, target: Uint8Array): void {
  target.set(pattern.subarray(0, target.length));
  for (let filled = pattern.length; filled < target.length; filled *= 2) target.copyWithin(filled, 0, filled);
}

export const patternMethods = {
  indexOf(this: Uint8Array, value: unknown, from?: unknown, encoding?: unknown): number {
    return search(this, FORWARDS, value, from, encoding);
  },

  lastIndexOf(this: Uint8Array, value: unknown, from?: unknown, encoding?: unknown): number {
    return search(this, BACKWARDS, value, from, encoding);
  },

  includes(this: Uint8Array, value: unknown, from?: unknown, encoding?: unknown): boolean {
    return search(this, FORWARDS, value, from, encoding) !== -1;
  },

  /** Takes (value, start, end, encoding), where the encoding may also come in place of the start or the end. */
  fill(this: Uint8Array, value: unknown, ...rest: unknown[]): Uint8Array {
    const encodingAt = typeof value === "string" ? rest.findIndex((argument) => typeof argument === "string") : -1;
    const range = encodingAt === -1 ? rest : rest.slice(0, encodingAt);
    const [start = 0, end = this.length] = range[0] === undefined ? [] : range;
    const pattern = value === "" ? new Uint8Array(1) : toPattern(value, rest[encodingAt] || undefined);
    validateInteger(start, "offset", 0);
    validateInteger(end, "end", 0, this.length);
    if (start >= end) return this;
    if (pattern.length === 0) throw invalidArgValue("value", value);
    repeat(pattern, new Uint8Array(this.buffer, this.byteOffset + start, end - start));
    return this;
  },
};
