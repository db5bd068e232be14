// The arguments that many file operations share, checked as Node checks them.
import { invalidArgType, invalidArgValue, outOfRange, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateBoolean, validateInteger } from "../../core/internal/validate.ts";
import defer * as types from "../../core/values/types.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { Buffer } from "../buffer/buffer.ts";
import defer * as buffers from "../buffer/buffer.ts";
import defer * as url from "../url.ts";
import { constants } from "./constants.ts";

export type Path = string | Uint8Array;
/** A name or some contents, in the encoding that was asked for. */
export type Encoded = string | Buffer;

export interface Options {
  encoding?: string | null;
  signal?: SignalLike;
  [name: string]: unknown;
}

export const MAX_INT32 = 2 ** 31 - 1;
export const MAX_UINT32 = 2 ** 32 - 1;
const NO_OPTIONS: Options = Object.freeze(Object.create(null));
const ONLY_UTF8: Options = Object.freeze(Object.assign(Object.create(null), { encoding: "utf8" }));

/** As in Node, a URL of another library's will do, but not what the legacy url.parse() gives. */
function isUrl(value: unknown): boolean {
  const { href, protocol, auth, path } = (value ?? NO_OPTIONS) as Record<string, unknown>;
  return Boolean(href && protocol) && auth === undefined && path === undefined;
}

export function toPath(given: unknown, name = "path"): Path {
  const path = typeof given !== "string" && isUrl(given) ? url.default.fileURLToPath(given as string) : given;
  if (typeof path !== "string" && !types.isUint8Array(path)) {
    throw invalidArgType(name, "of type string or an instance of Buffer or URL", path);
  }
  if (typeof path === "string" ? path.includes("\0") : path.includes(0)) {
    throw invalidArgValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  }
  return path;
}

export function toBuffer(view: ArrayBufferView): Buffer {
  return buffers.Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function pathText(path: Path): string {
  return typeof path === "string" ? path : toBuffer(path).toString();
}

export function isDescriptor(value: unknown): value is number {
  return typeof value === "number" && value === (value | 0);
}

export function toDescriptor(fd: unknown): number {
  validateInteger(fd, "fd", 0, MAX_INT32);
  return fd;
}

export function isUtf8(encoding: unknown): boolean {
  return encoding === "utf8" || encoding === "utf-8";
}

/** A string stands for the encoding. */
export function toOptions(given: unknown): Options {
  if (isUtf8(given)) return ONLY_UTF8;
  if (given === undefined || given === null || typeof given === "function") return NO_OPTIONS;
  if (typeof given !== "string" && typeof given !== "object") {
    throw invalidArgType("options", "one of type string or object", given);
  }
  const options = (typeof given === "string" ? { __proto__: null, encoding: given } : given) as Options;
  const { encoding } = options;
  if (encoding && !isUtf8(encoding) && encoding !== "buffer" && !buffers.Buffer.isEncoding(encoding)) {
    throw invalidArgValue("encoding", encoding, "is invalid encoding");
  }
  validateAbortSignal(options.signal, "options.signal");
  return options;
}

export function booleanOption(options: object, name: string, fallback: boolean): boolean {
  const { [name]: value = fallback } = options as Options;
  validateBoolean(value, `options.${name}`);
  return value;
}

/** Whether names in that encoding can come from C++ as text. Otherwise they come as bytes, for `encodeName`. */
export function namesAreText(encoding: Options["encoding"]): boolean {
  return !encoding || isUtf8(encoding);
}

export function encodeName(name: string | Uint8Array, encoding: Options["encoding"]): Encoded {
  if (typeof name === "string" && namesAreText(encoding)) return name;
  const bytes = typeof name === "string" ? buffers.Buffer.from(name) : toBuffer(name);
  return encoding === "buffer" ? bytes : bytes.toString(encoding ?? undefined);
}

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const FLAGS = new Map<unknown, number>();
for (const [letter, flags, modifiers] of [
  ["r", O_RDONLY, { s: O_SYNC }],
  ["w", O_WRONLY | O_CREAT | O_TRUNC, { x: O_EXCL }],
  ["a", O_WRONLY | O_CREAT | O_APPEND, { x: O_EXCL, s: O_SYNC }],
] as const) {
  for (const [modifier, more] of Object.entries({ "": 0, ...modifiers })) {
    for (const text of [letter + modifier, modifier + letter]) {
      FLAGS.set(text, flags | more).set(`${text}+`, (flags & ~O_WRONLY) | O_RDWR | more);
    }
  }
}

export function toFlags(given: unknown, name = "flags"): number {
  if (typeof given === "number") {
    validateInteger(given, name, -MAX_INT32 - 1, MAX_INT32);
    return given;
  }
  const flags = FLAGS.get(given ?? "r");
  if (flags === undefined) throw invalidArgValue("flags", given);
  return flags;
}

export function toMode(given: unknown, name = "mode", fallback?: number): number {
  let mode = given ?? fallback;
  if (typeof mode === "string") {
    if (!/^[0-7]+$/.test(mode))
      throw invalidArgValue(name, mode, "must be a 32-bit unsigned integer or an octal string");
    mode = Number.parseInt(mode, 8);
  }
  validateInteger(mode, name, 0, MAX_UINT32);
  return mode;
}

/** The mode of access() or copyFile(). Node checks these in C++, and so in other words. */
export function toThreeBits(mode: unknown): number {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== "number") {
    throw quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", "mode must be int32 or null/undefined");
  }
  if (!Number.isFinite(mode)) throw quietlyCodedError(RangeError, "ERR_OUT_OF_RANGE", "mode is out of range");
  if (mode <= -1 || mode >= 8) {
    throw quietlyCodedError(RangeError, "ERR_OUT_OF_RANGE", "mode is out of range: >= 0 && <= 7");
  }
  return mode | 0;
}

export function toSeconds(time: unknown, name = "time"): number {
  if (typeof time === "string" && !Number.isNaN(Number(time))) return Number(time);
  if (typeof time === "number" && Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (types.isDate(time)) return time.getTime() / 1000;
  throw invalidArgType(name, "an instance of Date or an Time in seconds", time);
}

/** -1 stands for the descriptor's own. */
export function toReadPosition(position: unknown, length: number): number {
  if (position === undefined || position === null) return -1;
  if (typeof position === "number") {
    validateInteger(position, "position", -1);
    return position;
  }
  if (typeof position !== "bigint") throw invalidArgType("position", "of type bigint or integer", position);
  const furthest = 2n ** 63n - 1n - BigInt(length);
  if (position < -1n || position > furthest) throw outOfRange("position", `>= -1 && <= ${furthest}`, position);
  return Number(position);
}

/** For the calls that take anything else to mean the descriptor's own. */
export function toLoosePosition(position: unknown): number {
  return Number.isSafeInteger(position) ? (position as number) : -1;
}
