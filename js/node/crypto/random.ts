// Random bytes, integers and UUIDs.
import * as native from "native:crypto";
import { invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateFunction, validateNumber, validateObject } from "../../core/internal/validate.ts";
import defer * as requests from "../../core/io/request.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { bytesOf } from "../../core/values/bytes.ts";
import { borrowRandomBytes, formatUuid, freshRandomBytes } from "../../web/crypto/random.ts";
import { type Buffer, newBuffer } from "../buffer/class.ts";
import { MAX_INT32 } from "./input.ts";

type Callback<Result> = (error: Error | null | undefined, result?: Result) => void;

/** randomInt() draws 48 bits. */
const DRAWS = 2 ** 48;

function readCount(value: unknown, name: string, unit: number, limit: number): number {
  validateNumber(value, name);
  const bytes = value * unit;
  if (!(bytes >= 0 && bytes <= limit)) throw outOfRange(name, `>= 0 && <= ${limit}`, bytes);
  return Math.trunc(bytes);
}

/** The bytes to fill. The offset and the size count the array's elements. */
function partOf(target: unknown, offset: unknown = 0, size?: unknown): Uint8Array {
  const view = bytesOf(target);
  if (view === undefined) throw invalidArgType("buf", "an instance of ArrayBuffer or ArrayBufferView", target);
  const unit = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const start = readCount(offset, "offset", unit, Math.min(view.byteLength, MAX_INT32));
  const count = size === undefined ? view.byteLength - start : readCount(size, "size", unit, MAX_INT32);
  if (start + count > view.byteLength) throw outOfRange("size + offset", `<= ${view.byteLength}`, start + count);
  return view.subarray(start, start + count);
}

export function randomFillSync<Target>(target: Target, offset?: unknown, size?: unknown): Target {
  native.fillRandomly(partOf(target, offset, size));
  return target;
}

/** The offset and the size may be left out. */
export function randomFill<Target>(target: Target, ...rest: unknown[]): void {
  const found = rest.findIndex((argument) => typeof argument === "function");
  const position = found === -1 ? 2 : Math.min(found, 2);
  const part = partOf(target, ...rest.slice(0, position));
  validateFunction(rest[position], "callback");
  const callback = rest[position] as Callback<Target>;
  if (part.length === 0) {
    callback(null, target);
    return;
  }
  requests.whenComplete(native.startRandomBytes(part.length), (error, bytes) => {
    if (error) return callback(error);
    // Its buffer may have been transferred meanwhile.
    if (part.length > 0) part.set(bytes);
    callback(null, target);
  });
}

export function randomBytes(size: unknown, callback?: Callback<Buffer>): Buffer | undefined {
  const bytes = newBuffer(readCount(size, "size", 1, MAX_INT32));
  if (callback !== undefined) {
    randomFill(bytes, 0, bytes.length, callback);
    return undefined;
  }
  native.fillRandomly(bytes);
  return bytes;
}

/** Draws again on a number beyond the last whole multiple of `count`, which would favour low results. */
function drawBelow(count: number): number {
  for (;;) {
    const bytes = borrowRandomBytes(6);
    let drawn = 0;
    for (let index = 0; index < bytes.length; index++) drawn = drawn * 256 + bytes[index];
    if (drawn < DRAWS - (DRAWS % count)) return drawn % count;
  }
}

function validateBound(value: unknown, name: string): asserts value is number {
  if (!Number.isSafeInteger(value)) throw invalidArgType(name, "a safe integer", value);
}

/** The lower bound may be left out. */
export function randomInt(first: unknown, second?: unknown, third?: unknown): number | undefined {
  const hasMin = second !== undefined && typeof second !== "function";
  const min = hasMin ? first : 0;
  const max = hasMin ? second : first;
  const callback = hasMin ? third : second;
  if (callback !== undefined) validateFunction(callback, "callback");
  validateBound(min, "min");
  validateBound(max, "max");
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  if (max - min >= DRAWS) throw outOfRange(hasMin ? "max - min" : "max", `<= ${DRAWS - 1}`, max - min);
  const result = min + drawBelow(max - min);
  if (callback === undefined) return result;
  nextTick(callback, undefined, result);
  return undefined;
}

function bytesForUuid(options: unknown): Uint8Array {
  if (options === undefined) return borrowRandomBytes(16);
  validateObject(options, "options");
  const { disableEntropyCache = false } = options as { disableEntropyCache?: unknown };
  validateBoolean(disableEntropyCache, "options.disableEntropyCache");
  return disableEntropyCache ? freshRandomBytes(16) : borrowRandomBytes(16);
}

export function randomUUID(options?: unknown): string {
  return formatUuid(bytesForUuid(options), 4);
}

/** It begins with the time, on the script's clock. */
export function randomUUIDv7(options?: unknown): string {
  const bytes = bytesForUuid(options);
  for (let index = 5, rest = Date.now(); index >= 0; index--, rest = Math.floor(rest / 256)) bytes[index] = rest % 256;
  return formatUuid(bytes, 7);
}
