// Checks the options of zlib's streams and functions.
import { codedError, invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateNumber } from "../../core/internal/validate.ts";
import { bytesOf } from "../../core/values/bytes.ts";
import { constants } from "../../web/compression/constants.ts";
import { type Format, finishing, type Settings } from "../../web/compression/engine.ts";
import { unavailable } from "../absent/exports.ts";
// The results are Buffers, whose methods this defines.
import "../buffer/buffer.ts";
import { MAX_LENGTH } from "../buffer/class.ts";

export type Options = Record<string, unknown>;

export interface Plan {
  readonly format: Format;
  readonly settings: Settings;
  readonly chunkSize: number;
  readonly flush: number;
  readonly finishFlush: number;
  readonly maxOutputLength: number;
}

/** A whole number, or undefined for undefined and NaN, which ask for the default. */
function readNumber(
  value: unknown,
  name: string,
  lowest: number,
  highest = Number.POSITIVE_INFINITY,
): number | undefined {
  if (value === undefined || Number.isNaN(value)) return undefined;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, "a finite number", value);
  if (value >= lowest && value <= highest) return Math.trunc(value);
  throw outOfRange(name, Number.isFinite(highest) ? `>= ${lowest} and <= ${highest}` : `>= ${lowest}`, value);
}

export function readFlush(format: Format, value: unknown, name: string): number | undefined {
  const highest = format.wrapping === undefined ? constants.BROTLI_OPERATION_EMIT_METADATA : constants.Z_BLOCK;
  return readNumber(value, name, 0, highest);
}

export function readLevel(value: unknown, name: string): number | undefined {
  return readNumber(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL);
}

export function readStrategy(value: unknown, name: string): number | undefined {
  return readNumber(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED);
}

function readWindowBits({ compresses, wrapping }: Format, value: unknown): number | undefined {
  // Zero takes the size from the stream's header.
  if (!compresses && wrapping !== "none" && (value ?? 0) === 0) return 0;
  const lowest = constants.Z_MIN_WINDOWBITS + (compresses && wrapping === "gzip" ? 1 : 0);
  const bits = readNumber(value, "options.windowBits", lowest, constants.Z_MAX_WINDOWBITS);
  // zlib cannot compress with the smallest window, and makes this change by itself only where there is a header.
  return compresses && bits === 8 ? 9 : bits;
}

function zlibSettings(format: Format, options: Options): Settings {
  const settings = {
    windowBits: readWindowBits(format, options.windowBits),
    level: readLevel(options.level, "options.level"),
    memLevel: readNumber(options.memLevel, "options.memLevel", constants.Z_MIN_MEMLEVEL, constants.Z_MAX_MEMLEVEL),
    strategy: readStrategy(options.strategy, "options.strategy"),
    dictionary: bytesOf(options.dictionary),
  };
  if (settings.dictionary !== undefined || options.dictionary === undefined) return settings;
  const expected = "an instance of Buffer, TypedArray, DataView, or ArrayBuffer";
  throw invalidArgType("options.dictionary", expected, options.dictionary);
}

function brotliSettings(options: Options): Settings {
  // It came with brotli 1.1, which Debian 12 has not.
  if (options.dictionary !== undefined) throw unavailable("options.dictionary for brotli");
  const parameters: (number | undefined)[] = [];
  for (const [key, value] of Object.entries(options.params ?? {})) {
    const number = Number(key);
    if (!Number.isInteger(number) || number < 0 || number > constants.BROTLI_PARAM_NDIRECT || number in parameters) {
      throw codedError(RangeError, "ERR_BROTLI_INVALID_PARAM", `${key} is not a valid Brotli parameter`);
    }
    if (typeof value !== "boolean") validateNumber(value, "options.params[key]");
    parameters[number] = Number(value) >>> 0;
  }
  return { parameters };
}

export function readOptions(format: Format, given: unknown): Plan {
  const options = (given || {}) as Options;
  const settings = format.wrapping === undefined ? brotliSettings(options) : zlibSettings(format, options);
  const { rejectGarbageAfterEnd = false } = options;
  validateBoolean(rejectGarbageAfterEnd, "options.rejectGarbageAfterEnd");
  settings.rejectsGarbage = rejectGarbageAfterEnd;
  const chunkSize =
    readNumber(options.chunkSize, "options.chunkSize", constants.Z_MIN_CHUNK) ?? constants.Z_DEFAULT_CHUNK;
  // Node's own limit, which a script may pass on, is beyond what a Buffer can hold here.
  const wantedLength = readNumber(options.maxOutputLength, "options.maxOutputLength", 1, Number.MAX_SAFE_INTEGER);
  return {
    format,
    settings,
    chunkSize: Math.min(chunkSize, MAX_LENGTH),
    flush: readFlush(format, options.flush, "options.flush") ?? constants.Z_NO_FLUSH,
    finishFlush: readFlush(format, options.finishFlush, "options.finishFlush") ?? finishing(format),
    maxOutputLength: Math.min(wantedLength ?? MAX_LENGTH, MAX_LENGTH),
  };
}
