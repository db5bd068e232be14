// The methods of a Buffer that read and write numbers: readUInt16BE, writeDoubleLE and the rest.
import { invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateNumber } from "../../core/internal/validate.ts";
import { outOfBounds } from "./class.ts";

type Bytes = Uint8Array;

/** How a number lies in memory. */
interface Form {
  readonly isSigned: boolean;
  readonly isLittleEndian: boolean;
}

const MOST_BYTES = 6;
/** How many values fit in that many bytes. */
const SPANS = [1, 2 ** 8, 2 ** 16, 2 ** 24, 2 ** 32, 2 ** 40, 2 ** 48];

function badPosition(value: unknown, name: string, lowest: number, highest: number): Error {
  if (typeof value !== "number") return invalidArgType(name, "of type number", value);
  if (Math.floor(value) !== value) return outOfRange(name, "an integer", value);
  return highest < 0 ? outOfBounds() : outOfRange(name, `>= ${lowest} and <= ${highest}`, value);
}

function checkOffset(bytes: Bytes, offset: number, size: number): void {
  if (typeof offset !== "number" || bytes[offset] === undefined || bytes[offset + size - 1] === undefined) {
    throw badPosition(offset, "offset", 0, bytes.length - size);
  }
}

function checkSize(size: number): void {
  if (typeof size !== "number" || size === 0 || SPANS[size] === undefined) {
    throw badPosition(size, "byteLength", 1, MOST_BYTES);
  }
}

/** @param suffix "n" for a bigint. */
function valueOutOfRange(value: unknown, size: number, isSigned: boolean, suffix = ""): Error {
  const bits = isSigned ? size * 8 - 1 : size * 8;
  if (size <= 4) return outOfRange("value", `>= ${isSigned ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`, value);
  const power = `2${suffix} ** ${bits}${suffix}`;
  return outOfRange("value", `>= ${isSigned ? `-(${power})` : `0${suffix}`} and < ${power}`, value);
}

function readInteger(bytes: Bytes, offset: number, size: number, { isSigned, isLittleEndian }: Form): number {
  checkOffset(bytes, offset, size);
  let value = 0;
  for (let index = 0; index < size; index++) {
    value = value * 256 + bytes[isLittleEndian ? offset + size - 1 - index : offset + index];
  }
  return isSigned && value * 2 >= SPANS[size] ? value - SPANS[size] : value;
}

function writeInteger(bytes: Bytes, given: number, offset: number, size: number, form: Form): number {
  const value = +given;
  if (size === 1) validateNumber(offset, "offset");
  const lowest = form.isSigned ? -SPANS[size] / 2 : 0;
  if (value < lowest || value > lowest + SPANS[size] - 1) throw valueOutOfRange(value, size, form.isSigned);
  checkOffset(bytes, offset, size);
  let part = value | 0;
  for (let index = 0; index < size; index++, part >>= 8) {
    if (index === 4) part = Math.floor(value / 2 ** 32);
    bytes[form.isLittleEndian ? offset + index : offset + size - 1 - index] = part;
  }
  return offset + size;
}

/** Floats and bigints pass through here. */
const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

function load(bytes: Bytes, offset: number, size: number): DataView {
  checkOffset(bytes, offset, size);
  for (let index = 0; index < size; index++) scratchBytes[index] = bytes[offset + index];
  return scratch;
}

function store(bytes: Bytes, offset: number, size: number): number {
  checkOffset(bytes, offset, size);
  for (let index = 0; index < size; index++) bytes[offset + index] = scratchBytes[index];
  return offset + size;
}

function storeBigInt(bytes: Bytes, value: bigint, offset: number, { isSigned, isLittleEndian }: Form): number {
  const lowest = isSigned ? -(2n ** 63n) : 0n;
  if (value < lowest || value > lowest + 2n ** 64n - 1n) throw valueOutOfRange(value, 8, isSigned, "n");
  checkOffset(bytes, offset, 8);
  if (typeof value !== "bigint") throw new TypeError("Cannot mix BigInt and other types, use explicit conversions");
  scratch.setBigUint64(0, value, isLittleEndian);
  return store(bytes, offset, 8);
}

export const numberMethods: Record<string, unknown> = {};

type Read = (this: Bytes, offset: number, size: number) => number | bigint;
type Write = (this: Bytes, value: never, offset: number, size: number) => number;

/** Node spells the unsigned ones in two ways. */
function add(type: string, { read, write }: { read: Read; write: Write }): void {
  for (const spelling of [type, type.replace("UInt", "Uint")]) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

function addFixedInteger(type: string, size: number, form: Form): void {
  add(type, {
    read(offset = 0) {
      return readInteger(this, offset, size, form);
    },
    write(value: number, offset = 0) {
      return writeInteger(this, value, offset, size, form);
    },
  });
}

function addIntegers(order: string, form: Form): void {
  const type = form.isSigned ? "Int" : "UInt";
  addFixedInteger(`${type}8`, 1, form);
  addFixedInteger(`${type}16${order}`, 2, form);
  addFixedInteger(`${type}32${order}`, 4, form);
  add(`${type}${order}`, {
    read(offset, size) {
      if (offset === undefined) validateNumber(offset, "offset");
      checkSize(size);
      return readInteger(this, offset, size, form);
    },
    write(value: number, offset, size) {
      checkSize(size);
      // As in Node, only the sizes that have methods of their own have a default offset.
      const hasDefault = offset === undefined && (size === 1 || size === 2 || size === 4);
      return writeInteger(this, value, hasDefault ? 0 : offset, size, form);
    },
  });
  add(`Big${type}64${order}`, {
    read(offset = 0) {
      const view = load(this, offset, 8);
      return form.isSigned ? view.getBigInt64(0, form.isLittleEndian) : view.getBigUint64(0, form.isLittleEndian);
    },
    write(value: bigint, offset = 0) {
      return storeBigInt(this, value, offset, form);
    },
  });
}

function addFloats(order: string, isLittleEndian: boolean): void {
  add(`Float${order}`, {
    read(offset = 0) {
      return load(this, offset, 4).getFloat32(0, isLittleEndian);
    },
    write(value: number, offset = 0) {
      scratch.setFloat32(0, +value, isLittleEndian);
      return store(this, offset, 4);
    },
  });
  add(`Double${order}`, {
    read(offset = 0) {
      return load(this, offset, 8).getFloat64(0, isLittleEndian);
    },
    write(value: number, offset = 0) {
      scratch.setFloat64(0, +value, isLittleEndian);
      return store(this, offset, 8);
    },
  });
}

for (const order of ["LE", "BE"]) {
  const isLittleEndian = order === "LE";
  addIntegers(order, { isSigned: false, isLittleEndian });
  addIntegers(order, { isSigned: true, isLittleEndian });
  addFloats(order, isLittleEndian);
}
