// fs.ReadStream and fs.WriteStream.
import { codedError, outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateInteger } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { callableClass } from "../net/callable.ts";
import { type BufferedChunk, type Done, finished, Readable, Writable } from "../stream/classes.ts";
import { destroyed } from "../stream/errors.ts";
import { fail } from "../stream/lifecycle.ts";
import { codeOf } from "./errors.ts";
import { FILE, StreamFile, toStreamOptions } from "./stream-file.ts";

/** How many writes in a row may take nothing before the stream gives up. */
const MOST_IDLE_WRITES = 5;

const ReadStreamClass = class ReadStream extends Readable {
  declare [FILE]: StreamFile;
  declare fd: number | null;
  declare start: number | undefined;
  declare end: number;
  declare pos: number | undefined;
  declare bytesRead: number;

  get autoClose(): boolean {
    return this._readableState.autoDestroy;
  }

  set autoClose(closes: boolean) {
    this._readableState.autoDestroy = closes;
  }

  get pending(): boolean {
    return this.fd === null;
  }

  override _construct(done: Done): void {
    this[FILE].site.begin(() => this[FILE].open(done));
  }

  override _read(wanted: number): void {
    const size = Math.min(this.end + 1 - (this.pos ?? this.bytesRead), wanted);
    if (size <= 0) {
      this.push(null);
      return;
    }
    const endWork = this[FILE].beginWork();
    const afterRead = (error: Error | null, chunk: Buffer): void => {
      endWork(error);
      if (this.destroyed) return;
      if (error) {
        fail(this, error);
        return;
      }
      if (this.pos !== undefined) this.pos += chunk.length;
      this.bytesRead += chunk.length;
      this.push(chunk.length === 0 ? null : chunk);
    };
    this[FILE].site.begin(() => this[FILE].read(size, afterRead));
  }

  override _destroy(error: Error | null, done: Done): void {
    this[FILE].close(error, done);
  }

  close(done?: unknown): void {
    if (typeof done === "function") finished(this, done as Done);
    this.destroy();
  }
};

export type ReadStream = InstanceType<typeof ReadStreamClass>;
export const ReadStream = callableClass(ReadStreamClass, (stream, path: unknown, given: unknown) => {
  const options = toStreamOptions(given);
  const { end = Infinity, highWaterMark = 64 * 1024 } = options;
  stream[FILE] = new StreamFile(stream, path, options, "r");
  stream[FILE].require("read");
  if (end !== Infinity) validateInteger(end, "end", 0);
  stream.end = end as number;
  stream.bytesRead = 0;
  if ((stream.start ?? 0) > stream.end) throw outOfRange("start", `<= "end" (here: ${end})`, stream.start);
  Readable.call(stream, { ...options, highWaterMark });
});

/** Writes the chunks in as many calls as it takes. */
function writeChunks(stream: WriteStream, chunks: Uint8Array[], method: "write" | "writev", done: Done): void {
  const { fs, site } = stream[FILE];
  const endWork = stream[FILE].beginWork();
  let position = stream.pos;
  let rest = chunks;
  let left = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  let idleWrites = 0;
  if (stream.pos !== undefined) stream.pos += left;

  function end(error?: Error | null): void {
    const isClosing = stream.destroyed;
    // Unless it is closing, the stream may begin its next write within `done`.
    if (!isClosing) endWork(error);
    done(error);
    if (isClosing) endWork(error);
  }
  function goOnAfter(count: number, retried: Error | null): void {
    stream.bytesWritten += count;
    left -= count;
    idleWrites = count === 0 ? idleWrites + 1 : 0;
    if (left === 0) {
      end();
    } else if (idleWrites > MOST_IDLE_WRITES) {
      end(retried ?? codedError(Error, "ERR_SYSTEM_ERROR", `${method} failed`));
    } else {
      if (position !== undefined) position += count;
      rest = [Buffer.concat(rest).subarray(count)];
      site.begin(writeRest);
    }
  }
  function afterWrite(error: Error | null, written: number): void {
    if (error && codeOf(error) !== "EAGAIN") end(error);
    else if (stream.destroyed) end(destroyed(method));
    else goOnAfter(error ? 0 : written, error);
  }
  function writeRest(): void {
    if (method === "write") fs.write(stream.fd, rest[0], 0, left, position, afterWrite);
    else fs.writev(stream.fd, rest, position, afterWrite);
  }
  site.begin(writeRest);
}

const WriteStreamClass = class WriteStream extends Writable {
  declare [FILE]: StreamFile;
  declare fd: number | null;
  declare flush: boolean;
  declare start: number | undefined;
  declare pos: number | undefined;
  declare bytesWritten: number;

  get autoClose(): boolean {
    return this._writableState.autoDestroy;
  }

  set autoClose(closes: boolean) {
    this._writableState.autoDestroy = closes;
  }

  get pending(): boolean {
    return this.fd === null;
  }

  override _construct(done: Done): void {
    this[FILE].site.begin(() => this[FILE].open(done));
  }

  override _write(chunk: Uint8Array, _encoding: string, done: Done): void {
    writeChunks(this, [chunk], this[FILE].fs.write === undefined ? "writev" : "write", done);
  }

  override _writev(buffered: BufferedChunk[], done: Done): void {
    const chunks = buffered.map(({ chunk }) => chunk as Uint8Array);
    writeChunks(this, chunks, "writev", done);
  }

  override _destroy(error: Error | null, done: Done): void {
    this[FILE].close(error, done);
  }

  close(done?: () => void): void {
    if (done && this.closed) {
      nextTick(done);
      return;
    }
    if (done) this.on("close", done);
    if (!this.autoClose) this.on("finish", () => this.destroy());
    this.end();
  }

  destroySoon(...args: []): this {
    return this.end(...args);
  }
};

export type WriteStream = InstanceType<typeof WriteStreamClass>;
export const WriteStream = callableClass(WriteStreamClass, (stream, path: unknown, given: unknown) => {
  const options = toStreamOptions(given);
  const file = new StreamFile(stream, path, options, "w");
  stream[FILE] = file;
  const { write, writev } = file.fs as Partial<typeof file.fs>;
  if (write || !writev) file.require("write");
  if (writev) file.require("writev");
  else Object.assign(stream, { _writev: null });
  const flush = options.flush ?? false;
  validateBoolean(flush, "options.flush");
  if (flush) file.require("fsync");
  stream.flush = flush;
  stream.bytesWritten = 0;
  Writable.call(stream, { ...options, decodeStrings: true });
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
});
