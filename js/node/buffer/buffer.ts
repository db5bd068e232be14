// npm's Buffer, with the methods replaced in which it falls short of Node's: text goes through the engine and not
// through loops of script, base64url exists, and the common mistakes get Node's error codes.
import { Buffer as PackageBuffer } from "buffer/index.js";
import { codedError, describeType, invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { construct, isArray } from "../../core/internal/primordials.ts";
import { validateInteger, validateNumber, validateString } from "../../core/internal/validate.ts";
import type { InspectOptions } from "../util/inspect.ts";
import defer * as keys from "../../core/values/keys.ts";
import defer * as types from "../../core/values/types.ts";
import { encodingNamed, findEncoding } from "./encodings.ts";
import { patternMethods } from "./patterns.ts";

export interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  write(text: string, offset?: number, length?: number, encoding?: string): number;
}

interface BufferConstructor {
  prototype: Buffer;
  from(value: unknown, encodingOrOffset?: unknown, length?: number): Buffer;
  alloc(size: number, fill?: unknown, encoding?: string): Buffer;
  concat(list: Uint8Array[], length?: number): Buffer;
  byteLength(value: unknown, encoding?: string): number;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(name: unknown): boolean;
}

const Bytes = PackageBuffer as unknown as BufferConstructor;
const { from: fromPackage } = Bytes;

/** The engine's limit for a typed array. */
export const MAX_LENGTH = 2 ** 32;
export const settings = { inspectMaxBytes: 50 };

/** Takes the arguments of Uint8Array's constructor. */
function newBuffer(...args: unknown[]): Buffer {
  return construct(Uint8Array, args, PackageBuffer) as Buffer;
}

function allocate(size: number): Buffer {
  validateNumber(size, "size");
  if (!(size >= 0 && size <= MAX_LENGTH)) throw outOfRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return newBuffer(size);
}

function notBytes(value: unknown): Error {
  const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
  const message = `The first argument must be ${expected}. Received ${describeType(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/** Gives the package's own errors Node's codes. */
function fromObject(value: object, offset: unknown, length?: number): Buffer {
  try {
    return fromPackage(value, offset, length);
  } catch (error) {
    const message = error instanceof Error ? error.message : "";
    if (message.startsWith("The first argument must be")) throw notBytes(value);
    if (message.endsWith("outside of buffer bounds")) throw codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
    throw error;
  }
}

const statics = {
  from(value: unknown, encodingOrOffset?: unknown, length?: number): Buffer {
    if (typeof value === "string") {
      const name = typeof encodingOrOffset === "string" && encodingOrOffset !== "" ? encodingOrOffset : undefined;
      return Object.setPrototypeOf(encodingNamed(name).encode(value), Bytes.prototype);
    }
    if (typeof value !== "object" || value === null) throw notBytes(value);
    return value instanceof Uint8Array ? newBuffer(value) : fromObject(value, encodingOrOffset, length);
  },

  of: (...bytes: number[]) => newBuffer(bytes),

  copyBytesFrom(view: unknown, offset = 0, length?: number): Buffer {
    if (!types.isTypedArray(view)) throw invalidArgType("view", "an instance of TypedArray", view);
    validateInteger(offset, "offset", 0);
    if (length !== undefined) validateInteger(length, "length", 0);
    const part = view.subarray(offset, length === undefined ? undefined : offset + length);
    return newBuffer(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  },

  alloc(size: number, fill?: unknown, encoding?: string): Buffer {
    const buffer = allocate(size);
    if (fill !== undefined && buffer.length > 0)
      Reflect.apply(patternMethods.fill, buffer, [fill, 0, buffer.length, encoding]);
    return buffer;
  },

  allocUnsafe: (size: number) => allocate(size),
  allocUnsafeSlow: (size: number) => allocate(size),

  concat(list: Uint8Array[], length?: number): Buffer {
    if (!isArray(list)) throw invalidArgType("list", "an instance of Array", list);
    if (list.length === 0) return newBuffer(0);
    let total = 0;
    for (let index = 0; index < list.length; index++) {
      const part: unknown = list[index];
      if (!(part instanceof Uint8Array))
        throw invalidArgType(`list[${index}]`, "an instance of Buffer or Uint8Array", part);
      total += part.length;
    }
    if (length !== undefined) validateInteger(length, "length", 0);
    const joined = allocate(length ?? total);
    let offset = 0;
    for (const part of list) {
      const room = joined.length - offset;
      joined.set(part.length > room ? part.subarray(0, room) : part, offset);
      offset += Math.min(part.length, room);
    }
    return joined;
  },

  byteLength(value: unknown, encoding?: string): number {
    if (typeof value === "string") return (findEncoding(encoding) ?? encodingNamed()).encode(value).length;
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) return value.byteLength;
    throw invalidArgType("string", "of type string or an instance of Buffer or ArrayBuffer", value);
  },

  isBuffer: (value: unknown) => value instanceof PackageBuffer,
  isEncoding: (name: unknown) => typeof name === "string" && findEncoding(name) !== undefined,
};

function clamp(position: number, length: number): number {
  return Math.max(0, Math.min(Math.trunc(position) || 0, length));
}

const methods = {
  toString(this: Uint8Array, encoding?: string, start = 0, end = this.length): string {
    const first = clamp(start, this.length);
    const length = clamp(end, this.length) - first;
    if (length <= 0) return "";
    const part = length === this.length ? this : new Uint8Array(this.buffer, this.byteOffset + first, length);
    return encodingNamed(encoding).decode(part);
  },

  /** Takes (text, offset, length, encoding), where the encoding may also come in place of the offset or the length. */
  write(this: Uint8Array, text: string, ...rest: unknown[]): number {
    validateString(text, "string");
    const encodingAt = rest.findIndex((argument) => typeof argument === "string");
    const encoding = encodingNamed(rest[encodingAt] || undefined);
    const [offset = 0, length = this.length] = encodingAt === -1 ? rest : rest.slice(0, encodingAt);
    validateInteger(offset, "offset", 0, this.length);
    validateInteger(length, "length", 0, this.length);

    const bytes = encoding.encode(text);
    const room = Math.min(length, this.length - offset);
    const count = bytes.length <= room ? bytes.length : (encoding.wholeCharacters?.(bytes, room) ?? room);
    this.set(bytes.subarray(0, count), offset);
    return count;
  },

  inspect(
    this: Buffer,
    _depth?: number,
    options?: InspectOptions,
    inspect?: (value: unknown, options: object) => string,
  ) {
    const shown = this.toString("hex", 0, settings.inspectMaxBytes).replace(/..(?=.)/g, "$& ");
    const hidden = this.length - settings.inspectMaxBytes;
    const parts = [hidden > 0 ? `${shown} ... ${hidden} more byte${hidden > 1 ? "s" : ""}` : shown];
    const names = keys.keysBesideIndices(this).filter((key) => keys.isEnumerable(this, key));
    if (inspect !== undefined && names.length > 0) {
      const extras = Object.fromEntries(names.map((key) => [key, Reflect.get(this, key)]));
      parts.push(inspect(extras, { ...options, breakLength: Infinity, compact: true }).slice(2, -2));
    }
    return `<${this.constructor.name} ${parts.filter(Boolean).join(", ")}>`;
  },
};

// These take only a Buffer in the package, and any Uint8Array in Node.
const { copy, equals } = PackageBuffer.prototype;

function asBuffer<Value>(value: Value): Value {
  if (!(value instanceof Uint8Array) || value instanceof PackageBuffer) return value;
  return newBuffer(value.buffer, value.byteOffset, value.length) as Value;
}

for (const [name, method] of Object.entries({ copy, equals })) {
  const acceptingBytes = {
    [name](this: Buffer, other: unknown, ...rest: unknown[]): number {
      return Reflect.apply(method, this, [asBuffer(other), ...rest]);
    },
  };
  Object.assign(Bytes.prototype, acceptingBytes);
}

for (const name of ["readBigUInt64BE", "readBigUInt64LE", "writeBigUInt64BE", "writeBigUInt64LE"] as const) {
  Object.assign(Bytes.prototype, { [name.replace("UInt", "Uint")]: PackageBuffer.prototype[name] });
}

Object.assign(Bytes, statics);
Object.assign(Bytes.prototype, methods, patternMethods, {
  toLocaleString: methods.toString,
  [Symbol.for("nodejs.util.inspect.custom")]: methods.inspect,
});
Object.defineProperty(Bytes, "name", { value: "Buffer" });

export { Bytes as Buffer };
