// The operations that open, read and write files.
import * as native from "native:files";
import { invalidArgType, invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateInteger, validateObject } from "../../core/internal/validate.ts";
import type { Buffer } from "../buffer/buffer.ts";
import defer * as buffers from "../buffer/buffer.ts";
import {
  type Encoded,
  isDescriptor,
  isUtf8,
  MAX_INT32,
  type Options,
  pathText,
  toBuffer,
  toDescriptor,
  toFlags,
  toLoosePosition,
  toMode,
  toOptions,
  toPath,
  toReadPosition,
  toThreeBits,
} from "./arguments.ts";
import { ERRNO, pathError, unlessFailed } from "./errors.ts";
import { call, failed, ready, type Step, type Steps, step, type Task } from "./tasks.ts";

const VIEW = "an instance of Buffer, TypedArray, or DataView";
const USUAL_MODE = 0o666;
const NO_BYTES = new Uint8Array(0);

type Data = string | ArrayBufferView;

function bytesOf(view: ArrayBufferView, offset = 0, length = view.byteLength): Uint8Array {
  if (view instanceof Uint8Array && offset === 0 && length === view.byteLength) return view;
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

export function validateView(value: unknown, name = "buffer"): asserts value is ArrayBufferView {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, VIEW, value);
}

function validateViews(views: unknown): asserts views is ArrayBufferView[] {
  if (!Array.isArray(views) || !views.every((view) => ArrayBuffer.isView(view))) {
    throw invalidArgType("buffers", "an ArrayBufferView[]", views);
  }
}

/** C++ takes text as it is, if it is to be UTF-8. */
export function toData(data: unknown, encoding: unknown, name: string): Data {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== "string") throw invalidArgType(name, `of type string or ${VIEW}`, data);
  return !encoding || isUtf8(encoding) ? data : buffers.Buffer.from(data, encoding);
}

export function open(path: unknown, flags?: unknown, mode?: unknown): Task<number> {
  return call("open", [toPath(path), toFlags(flags), toMode(mode, "mode", USUAL_MODE)]);
}

export function close(fd: unknown): Task<void> {
  return call("close", [toDescriptor(fd)]);
}

function readInto(fd: number, into: Uint8Array, position: number): Step<number> {
  function keep(bytes: string | Uint8Array): number {
    // The script may have shrunk or given away its memory meanwhile.
    const kept = (bytes as Uint8Array).subarray(0, into.length);
    if (kept.length > 0) into.set(kept);
    return kept.length;
  }
  return step(
    () => unlessFailed(native.readInto(fd, into, position)),
    (forPromise, settle) =>
      call("read", [fd, Math.min(into.length, MAX_INT32), position], keep).later(forPromise, settle),
  );
}

/** The third argument may be an object that has the last three. */
export function read(fd: unknown, buffer: unknown, ...range: unknown[]): Task<number> {
  validateView(buffer);
  const [start, count, place] = range;
  const hasOptions = range.length <= 1 || (typeof start === "object" && start !== null);
  if (hasOptions) validateObject(start ?? {}, "options");
  const given = (hasOptions ? (start ?? {}) : { offset: start, length: count, position: place }) as Options;
  const offset = given.offset ?? 0;
  validateInteger(offset, "offset", 0);
  const length = hasOptions && given.length === undefined ? buffer.byteLength - offset : (given.length as number) | 0;
  const position = toReadPosition(given.position, length);
  if (length === 0) return ready(0);
  if (buffer.byteLength === 0) throw invalidArgValue("buffer", buffer, "is empty and cannot be written");
  if (length < 0) throw outOfRange("length", ">= 0", length);
  if (offset + length > buffer.byteLength) throw outOfRange("length", `<= ${buffer.byteLength - offset}`, length);
  return readInto(toDescriptor(fd), bytesOf(buffer, offset, length), position);
}

/** The async forms of read() may be given no buffer, or one among their options. Gives the buffer and what follows it. */
export function withReadBuffer(args: unknown[]): unknown[] {
  if (ArrayBuffer.isView(args[0]) || args.length > 1) return args;
  if (args[0] !== undefined && args[0] !== null) validateObject(args[0], "options");
  const { buffer = buffers.Buffer.alloc(16384) } = (args[0] ?? {}) as Options;
  return [buffer, args[0]];
}

export function readv(fd: unknown, views: unknown, position?: unknown): Task<number> {
  const descriptor = toDescriptor(fd);
  validateViews(views);
  if (views.length === 0) return failed(pathError(-ERRNO.EINVAL, "read"));
  const parts = views.map((view) => bytesOf(view));
  const total = parts.reduce((sum, part) => sum + part.length, 0);
  return call("read", [descriptor, Math.min(total, MAX_INT32), toLoosePosition(position)], (bytes) => {
    let rest = bytes as Uint8Array;
    for (const part of parts) {
      part.set(rest.subarray(0, part.length));
      rest = rest.subarray(part.length);
    }
    return bytes.length;
  });
}

/** What goes to the standard output or error keeps its place among the console's lines, and reaches a host's handler. */
function writeToConsole(fd: number, data: Data): Step<number> {
  const writeNow = (): number => unlessFailed(native.writeToConsole(fd, data));
  return step(writeNow, (forPromise, settle) => {
    const outcome = native.writeToConsole(fd, data);
    call("fstat", [fd], () => unlessFailed(outcome)).later(forPromise, settle);
  });
}

function isConsole(fd: number): boolean {
  return fd === 1 || fd === 2;
}

function writeData(fd: number, data: Data, position: number): Step<number> {
  return isConsole(fd) && position < 0 ? writeToConsole(fd, data) : call("write", [fd, data, position]);
}

function writeText(fd: number, text: unknown, position: unknown, encoding: unknown): Task<number> {
  const known = typeof encoding === "string" && buffers.Buffer.isEncoding(encoding) ? encoding : undefined;
  const data = toData(text, known, "buffer");
  const { length } = text as string;
  if (known?.toLowerCase() === "hex" && length % 2 !== 0) {
    throw invalidArgValue("encoding", encoding, `is invalid for data of length ${length}`);
  }
  return writeData(fd, data, toLoosePosition(position));
}

/** Text is followed by a position and an encoding. Bytes are followed by what follows them for read(). */
export function write(fd: unknown, buffer: unknown, start?: unknown, count?: unknown, place?: unknown): Task<number> {
  const descriptor = toDescriptor(fd);
  if (!ArrayBuffer.isView(buffer)) return writeText(descriptor, buffer, start, count);
  const given = (
    typeof start === "object" ? (start ?? {}) : { offset: start, length: count, position: place }
  ) as Options;
  const offset = given.offset ?? 0;
  validateInteger(offset, "offset", 0);
  const room = buffer.byteLength - offset;
  const length = typeof given.length === "number" ? given.length : room;
  if (room < 0) throw outOfRange("offset", `<= ${buffer.byteLength}`, offset);
  if (length > room) throw outOfRange("length", `<= ${room}`, length);
  if (length < 0) throw outOfRange("length", ">= 0", length);
  validateInteger(length, "length", 0, MAX_INT32);
  return writeData(
    descriptor,
    length === 0 ? NO_BYTES : bytesOf(buffer, offset, length),
    toLoosePosition(given.position),
  );
}

export function writev(fd: unknown, views: unknown, position?: unknown): Task<number> {
  const descriptor = toDescriptor(fd);
  validateViews(views);
  if (views.length === 0) return ready(0);
  return writeData(descriptor, buffers.Buffer.concat(views.map((view) => bytesOf(view))), toLoosePosition(position));
}

/** For readFile()'s option `buffer`: the script's memory, or a function that is told the size and gives some. */
function copyIntoGiven(contents: Uint8Array, given: unknown): Buffer {
  const name = typeof given === "function" ? "options.buffer()" : "options.buffer";
  const view: unknown = typeof given === "function" ? given(contents.length) : given;
  validateView(view, name);
  if (contents.length > view.byteLength) {
    const reason = `is smaller than the file size of ${contents.length} bytes`;
    throw invalidArgValue(`${name}.byteLength`, view.byteLength, reason);
  }
  const filled = toBuffer(bytesOf(view, 0, contents.length));
  filled.set(contents);
  return filled;
}

export function readFile(file: unknown, given?: unknown): Task<Encoded> {
  const { encoding, flag, signal, buffer } = toOptions(given);
  if (buffer !== undefined && typeof buffer !== "function" && !ArrayBuffer.isView(buffer)) {
    throw invalidArgType("options.buffer", `of type function or ${VIEW}`, buffer);
  }
  const asText = isUtf8(encoding) && buffer === undefined;
  function finish(contents: string | Uint8Array): Encoded {
    if (typeof contents === "string") return contents;
    const bytes = buffer === undefined ? buffers.adoptAsBuffer(contents) : copyIntoGiven(contents, buffer);
    return encoding ? bytes.toString(encoding) : bytes;
  }
  if (isDescriptor(file)) {
    return call("readToEnd", [toDescriptor(file), asText], finish)
      .abortedBy(signal)
      .amending((failure, isSync) => {
        if (isSync && asText) failure.syscall = "read";
      });
  }
  const path = toPath(file);
  return call("readFile", [path, toFlags(flag || "r", "options.flag"), asText], finish)
    .abortedBy(signal)
    .amending((failure, isSync) => {
      if (!isSync) failure.path ??= pathText(path);
    });
}

export function* writeAll(fd: number, data: Data, { signal, flush }: Options): Steps<void> {
  if (isConsole(fd)) yield* writeToConsole(fd, data);
  else yield* call("writeAll", [fd, data]).abortedBy(signal);
  if (flush) yield* call("flush", [fd, false]);
}

/** The options of writeFile() and appendFile(), checked and with their defaults. */
export function toWriteOptions(given: unknown, usualFlag: string): Options & { mode: number; flush: boolean } {
  const { encoding, signal, flag, mode, flush: givenFlush } = toOptions(given);
  const flush = givenFlush ?? false;
  validateBoolean(flush, "options.flush");
  return { encoding, signal, flush, flag: flag || usualFlag, mode: toMode(mode, "mode", USUAL_MODE) };
}

function writeWhole(file: unknown, contents: unknown, given: unknown, usualFlag: string): Task<void> {
  const options = toWriteOptions(given, usualFlag);
  const data = toData(contents, options.encoding, "data");
  if (isDescriptor(file)) return writeAll(toDescriptor(file), data, options);
  const path = toPath(file);
  return call("writeFile", [path, data, toFlags(options.flag, "options.flag"), options.mode, options.flush]).abortedBy(
    options.signal,
  );
}

export function writeFile(file: unknown, contents: unknown, options?: unknown): Task<void> {
  return writeWhole(file, contents, options, "w");
}

export function appendFile(file: unknown, contents: unknown, options?: unknown): Task<void> {
  return writeWhole(file, contents, options, "a");
}

function toLength(length: unknown = 0): number {
  validateInteger(length, "len");
  return Math.max(length, 0);
}

export function truncate(path: unknown, length?: unknown): Task<void> {
  return call("truncate", [toPath(path), toLength(length)]);
}

export function ftruncate(fd: unknown, length?: unknown): Task<void> {
  const size = toLength(length);
  return call("ftruncate", [toDescriptor(fd), size]);
}

export function fsync(fd: unknown): Task<void> {
  return call("flush", [toDescriptor(fd), false]);
}

export function fdatasync(fd: unknown): Task<void> {
  return call("flush", [toDescriptor(fd), true]);
}

export function copyFile(from: unknown, to: unknown, mode?: unknown): Task<void> {
  return call("copyFile", [toPath(from, "src"), toPath(to, "dest"), toThreeBits(mode)]);
}
