// The class of every Buffer. Scripts know it by another constructor, in buffer.ts, which has its prototype.
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { uncurry } from "../../core/internal/primordials.ts";

/** The engine's limit for a typed array. */
export const MAX_LENGTH = 2 ** 32;

export class FastBuffer extends Uint8Array {
  constructor(source?: unknown, byteOffset?: number, length?: number) {
    super(source as ArrayBuffer, byteOffset, length);
  }
}

/** The methods that built-ins use. */
export interface Buffer extends Uint8Array<ArrayBuffer> {
  toString(encoding?: string, start?: number, end?: number): string;
  write(text: string, offset?: number | string, length?: number | string, encoding?: string): number;
  subarray(start?: number, end?: number): Buffer;
  copy(target: Uint8Array, targetStart?: number, start?: number, end?: number): number;
  equals(other: Uint8Array): boolean;
  indexOf(value: string | number | Uint8Array, from?: number, encoding?: string): number;
}

/** Takes the arguments of Uint8Array's constructor. */
export function newBuffer(source?: unknown, byteOffset?: number, length?: number): Buffer {
  return new FastBuffer(source, byteOffset, length) as unknown as Buffer;
}

/** Turns bytes that nothing else refers to, such as a binding's result, into a Buffer. */
export function adoptAsBuffer(bytes: Uint8Array): Buffer {
  return Object.setPrototypeOf(bytes, FastBuffer.prototype);
}

const typedArrayName = uncurry(
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)
    ?.get as () => unknown,
);

export function isUint8Array(value: unknown): value is Uint8Array {
  return typedArrayName(value) === "Uint8Array";
}

export function validateBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (!isUint8Array(value)) throw invalidArgType(name, "an instance of Buffer or Uint8Array", value);
}

export function outOfBounds(name?: string): Error {
  const message = name ? `"${name}" is outside of buffer bounds` : "Attempt to access memory outside buffer bounds";
  return codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
}
