// The functions of `Buffer` itself.
import * as native from "native:buffer";
import { codedError, describeType, invalidArgType, invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { validateInteger, validateNumber } from "../../core/internal/validate.ts";
import defer * as types from "../../core/values/types.ts";
import { type Buffer, FastBuffer, isUint8Array, MAX_LENGTH, newBuffer, outOfBounds, validateBytes } from "./class.ts";
import { encodingNamed, findEncoding, utf8 } from "./encodings.ts";
import { fillRange } from "./patterns.ts";

const MOST_ALIGNMENT = 2 ** 30;

function allocate(size: unknown): Buffer {
  validateNumber(size, "size");
  if (!(size >= 0 && size <= Number.MAX_SAFE_INTEGER)) {
    throw outOfRange("size", `>= 0 && <= ${Number.MAX_SAFE_INTEGER}`, size);
  }
  if (size > MAX_LENGTH) throw outOfRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return newBuffer(size);
}

/** No script can tell where its memory lies, so an alignment is only checked. */
function allocateAligned(size: unknown, alignment: unknown): Buffer {
  const buffer = allocate(size);
  if (alignment === undefined) return buffer;
  validateInteger(alignment, "alignment", 1, MOST_ALIGNMENT);
  if ((alignment & (alignment - 1)) !== 0) throw invalidArgValue("alignment", alignment, "must be a power of two");
  return buffer;
}

function fromText(text: string, encoding: unknown): Buffer {
  return (typeof encoding === "string" && encoding !== "" ? encodingNamed(encoding) : utf8).encode(text);
}

function fromArrayBuffer(memory: ArrayBufferLike, givenOffset: unknown, givenLength: unknown): Buffer {
  const offset = +(givenOffset as number) || 0;
  const room = memory.byteLength - offset;
  if (room < 0) throw outOfBounds("offset");
  if (givenLength === undefined) return newBuffer(memory, offset);
  const length = +(givenLength as number);
  if (length > room) throw outOfBounds("length");
  return newBuffer(memory, offset, Math.max(length, 0) || 0);
}

function fromArrayLike(items: ArrayLike<number>): Buffer {
  if (typeof items.length !== "number" || !(items.length > 0)) return newBuffer(0);
  const buffer = newBuffer(items.length);
  buffer.set(items);
  return buffer;
}

interface Convertible {
  length?: number;
  buffer?: unknown;
  type?: unknown;
  data?: unknown;
  valueOf?(): unknown;
  [Symbol.toPrimitive]?(hint: string): unknown;
}

function fromObject(object: Convertible, encodingOrOffset: unknown, length: unknown): Buffer | undefined {
  if (ArrayBuffer.isView(object) || Array.isArray(object)) return fromArrayLike(object as ArrayLike<number>);
  if (types.isAnyArrayBuffer(object)) return fromArrayBuffer(object, encodingOrOffset, length);

  const value = object.valueOf?.();
  if (value !== object && value !== null && (typeof value === "string" || typeof value === "object")) {
    return statics.from(value, encodingOrOffset, length);
  }
  if (object.length !== undefined || types.isAnyArrayBuffer(object.buffer)) {
    return fromArrayLike(object as ArrayLike<number>);
  }
  // What toJSON() gives.
  if (object.type === "Buffer" && Array.isArray(object.data)) return fromArrayLike(object.data);
  const text = typeof object[Symbol.toPrimitive] === "function" ? object[Symbol.toPrimitive]?.("string") : undefined;
  return typeof text === "string" ? fromText(text, encodingOrOffset) : undefined;
}

export const statics = {
  from(value: unknown, encodingOrOffset?: unknown, length?: unknown): Buffer {
    if (typeof value === "string") return fromText(value, encodingOrOffset);
    const buffer =
      typeof value === "object" && value !== null ? fromObject(value, encodingOrOffset, length) : undefined;
    if (buffer !== undefined) return buffer;
    const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    const message = `The first argument must be ${expected}. Received ${describeType(value)}`;
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
  },

  copyBytesFrom(view: unknown, offset?: number, length?: number): Buffer {
    if (!types.isTypedArray(view)) throw invalidArgType("view", "an instance of TypedArray", view);
    if (view.length === 0) return newBuffer(0);
    if (offset !== undefined) validateInteger(offset, "offset", 0);
    const start = offset ?? 0;
    if (start >= view.length) return newBuffer(0);
    if (length !== undefined) validateInteger(length, "length", 0);
    const size = view.BYTES_PER_ELEMENT;
    const buffer = newBuffer(Math.min(length ?? Infinity, view.length - start) * size);
    native.copy(view, start * size, view.byteLength, buffer, 0);
    return buffer;
  },

  of: (...bytes: number[]): Buffer => newBuffer(bytes),

  alloc(size: number, fill?: unknown, encoding?: string): Buffer {
    const buffer = allocate(size);
    if (fill !== undefined && fill !== 0 && size > 0) fillRange(buffer, fill, 0, buffer.length, encoding);
    return buffer;
  },

  allocUnsafe: (size: number, alignment?: number): Buffer => allocateAligned(size, alignment),
  allocUnsafeSlow: (size: number, alignment?: number): Buffer => allocateAligned(size, alignment),

  isBuffer: (value: unknown): value is Buffer => value instanceof FastBuffer,

  compare(buf1: Uint8Array, buf2: Uint8Array): number {
    validateBytes(buf1, "buf1");
    validateBytes(buf2, "buf2");
    return native.compare(buf1, 0, buf1.length, buf2, 0, buf2.length);
  },

  isEncoding: (name: unknown): boolean => typeof name === "string" && findEncoding(name) !== undefined,

  concat(list: readonly Uint8Array[], length?: number): Buffer {
    if (!Array.isArray(list)) throw invalidArgType("list", "an instance of Array", list);
    if (list.length === 0) return newBuffer(0);
    if (length !== undefined) validateInteger(length, "length", 0);
    let total = 0;
    for (let index = 0; index < list.length; index++) {
      const part = list[index];
      if (!isUint8Array(part)) validateBytes(part, `list[${index}]`);
      total += part.length;
    }
    const joined = allocate(length ?? total);
    for (let index = 0, offset = 0; index < list.length; index++) {
      offset += native.copy(list[index], 0, list[index].length, joined, offset);
    }
    return joined;
  },

  byteLength(value: unknown, encoding?: string): number {
    if (typeof value === "string") return ((encoding && findEncoding(encoding)) || utf8).byteLength(value);
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) return value.byteLength;
    throw invalidArgType("string", "of type string or an instance of Buffer or ArrayBuffer", value);
  },
};
