// The methods of a Buffer that copy, compare, share or reorder a range of its bytes.
import * as native from "native:buffer";
import { codedError, invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import { type Buffer, newBuffer, validateBytes } from "./class.ts";

/** Whatever is no safe number counts as zero. */
function toPosition(value: unknown, name: string, otherwise: number): number {
  if (value === undefined) return otherwise;
  const number = +(value as number);
  const isUsable = Number.isInteger(value) || Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  const position = isUsable ? Math.floor(number) : 0;
  if (position < 0) throw outOfRange(name, name === "sourceStart" ? `>= 0 && <= ${otherwise}` : ">= 0", position);
  return position;
}

function checkedOffset(value: unknown, name: string, otherwise: number, most?: number): number {
  if (value === undefined) return otherwise;
  validateInteger(value, name, 0, most);
  return value;
}

/** A negative one counts from the end. */
function within(position: unknown, length: number): number {
  const whole = Math.trunc(position as number) || 0;
  return whole < 0 ? Math.max(whole + length, 0) : Math.min(whole, length);
}

function swap(bytes: Uint8Array, size: number): Uint8Array {
  if (bytes.length % size !== 0) {
    throw codedError(RangeError, "ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
  return bytes;
}

export const rangeMethods = {
  copy(this: Uint8Array, target: Uint8Array, targetStart?: number, sourceStart?: number, sourceEnd?: number): number {
    if (!ArrayBuffer.isView(this)) throw invalidArgType("source", "an instance of Buffer or Uint8Array", this);
    if (!ArrayBuffer.isView(target)) throw invalidArgType("target", "an instance of Buffer or Uint8Array", target);
    const { byteLength } = this;
    const at = toPosition(targetStart, "targetStart", 0);
    const start = sourceStart === undefined ? 0 : toPosition(sourceStart, "sourceStart", byteLength);
    if (start > byteLength) throw outOfRange("sourceStart", `>= 0 && <= ${byteLength}`, start);
    const end = Math.min(toPosition(sourceEnd, "sourceEnd", byteLength), byteLength);
    return at >= target.byteLength ? 0 : native.copy(this, start, end, target, at);
  },

  equals(this: Uint8Array, otherBuffer: Uint8Array): boolean {
    validateBytes(otherBuffer, "otherBuffer");
    const { length } = otherBuffer;
    return this.byteLength === length && native.compare(this, 0, length, otherBuffer, 0, length) === 0;
  },

  compare(
    this: Uint8Array,
    target: Uint8Array,
    targetStart?: number,
    targetEnd?: number,
    start?: number,
    end?: number,
  ) {
    validateBytes(target, "target");
    const targetFirst = checkedOffset(targetStart, "targetStart", 0);
    const targetLast = checkedOffset(targetEnd, "targetEnd", target.length, target.length);
    const first = checkedOffset(start, "sourceStart", 0);
    const last = checkedOffset(end, "sourceEnd", this.length, this.length);
    return native.compare(this, first, last, target, targetFirst, targetLast);
  },

  subarray(this: Uint8Array, start?: number, end?: number): Buffer {
    const { length } = this;
    const first = within(start, length);
    const last = end === undefined ? length : within(end, length);
    return newBuffer(this.buffer, this.byteOffset + first, Math.max(last - first, 0));
  },

  /** Unlike a typed array's, it shares the memory. */
  slice(this: Uint8Array, start?: number, end?: number): Uint8Array {
    return this.subarray(start, end);
  },

  swap16(this: Uint8Array): Uint8Array {
    return swap(this, 2);
  },
  swap32(this: Uint8Array): Uint8Array {
    return swap(this, 4);
  },
  swap64(this: Uint8Array): Uint8Array {
    return swap(this, 8);
  },
};
