// The methods of a Buffer that read and write text.
import { quietlyCodedError } from "../../core/internal/errors.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import { outOfBounds } from "./class.ts";
import { type Encoding, encodingNamed, utf8 } from "./encodings.ts";

function notOfType(what: string): Error {
  return quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", `argument must be a ${what}`);
}

function writeText(bytes: Uint8Array, encoding: Encoding, text: unknown, start: number, length: number): number {
  if (typeof text !== "string") throw notOfType("string");
  return encoding.write(bytes, text, start, Math.min(start + length, bytes.length));
}

export const textMethods = {
  toString(this: Uint8Array, encoding?: string, start?: number, end?: number): string {
    const first = (start as number) > 0 ? Math.trunc(start as number) : 0;
    const last = end === undefined || end > this.length ? this.length : Math.trunc(end) || 0;
    if (last <= first) return "";
    return (encoding === undefined ? utf8 : encodingNamed(encoding)).read(this, first, last);
  },

  /** The encoding may also come in place of the offset or the length. */
  write(this: Uint8Array, text: string, offset?: unknown, length?: unknown, encoding?: unknown): number {
    if (offset === undefined) return writeText(this, utf8, text, 0, this.length);
    if (length === undefined && typeof offset === "string") {
      return writeText(this, encodingNamed(offset || undefined), text, 0, this.length);
    }
    validateInteger(offset, "offset", 0, this.length);
    const isEncoding = typeof length === "string";
    const most = length === undefined || isEncoding ? this.length : length;
    validateInteger(most, "length", 0, this.length);
    return writeText(this, encodingNamed((isEncoding ? length : encoding) || undefined), text, offset, most);
  },
};

function indexOutOfRange(): Error {
  return quietlyCodedError(RangeError, "ERR_OUT_OF_RANGE", "Index out of range");
}

/** As Node's native methods read one. */
function toIndex(value: unknown, otherwise: number): number {
  const index = value === undefined ? otherwise : Math.trunc(+(value as number)) || 0;
  if (index < 0) throw indexOutOfRange();
  return index;
}

function sliceMethod(encoding: Encoding) {
  return function (this: Uint8Array, start?: number, end?: number): string {
    if (!ArrayBuffer.isView(this)) throw notOfType("buffer");
    if (this.byteLength === 0) return "";
    const first = toIndex(start, 0);
    const last = toIndex(end, this.byteLength);
    if (last <= first) return "";
    if (last > this.byteLength) throw indexOutOfRange();
    return encoding.read(this, first, last);
  };
}

/** For the encodings that Node checks in script, a length past the end is an error, and is not just cut short. */
function writeMethod(encoding: Encoding, isStrict: boolean) {
  return function (this: Uint8Array, text: string, offset = 0, givenLength?: number): number {
    const length = isStrict && givenLength === undefined ? this.byteLength - offset : givenLength;
    if (isStrict) {
      if (offset < 0 || offset > this.byteLength) throw outOfBounds("offset");
      if ((length as number) < 0 || (length as number) > this.byteLength - offset) throw outOfBounds("length");
    }
    if (!ArrayBuffer.isView(this)) throw notOfType("buffer");
    if (typeof text !== "string") throw notOfType("string");
    const start = toIndex(offset, 0);
    if (start > this.byteLength) {
      throw quietlyCodedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", '"offset" is outside of buffer bounds');
    }
    return writeText(this, encoding, text, start, toIndex(length, this.byteLength));
  };
}

/** `utf8Slice`, `hexWrite` and their kin, which Node does not document and packages use. */
export const encodingMethods: Record<string, unknown> = {};
for (const name of ["ascii", "base64", "base64url", "latin1", "hex", "ucs2", "utf8"]) {
  const encoding = encodingNamed(name);
  encodingMethods[`${name}Slice`] = sliceMethod(encoding);
  encodingMethods[`${name}Write`] = writeMethod(encoding, name === "ascii" || name === "latin1" || name === "utf8");
}
