// An open file, for fs/promises.
import { EventEmitter } from "../../core/events/emitter.ts";
import { codedError } from "../../core/internal/errors.ts";
import { validateObject } from "../../core/internal/validate.ts";
import defer * as webStreams from "../../web/streams.ts";
import defer * as process from "../process.ts";
import { booleanOption, type Encoded, type Options } from "./arguments.ts";
import { closeWhenCollected, forgetDescriptor } from "./collected.ts";
import * as contents from "./contents.ts";
import defer * as streamErrors from "../stream/errors.ts";
import * as metadata from "./metadata.ts";
import type { AnyStats } from "./stats.ts";
import defer * as streams from "./streams.ts";
import { runAsPromise, type Task } from "./tasks.ts";

const CLOSED = -1;

export function isIterableData(data: unknown): data is AsyncIterable<unknown> {
  if (typeof data !== "object" || data === null || ArrayBuffer.isView(data)) return false;
  return Symbol.asyncIterator in data || Symbol.iterator in data;
}

function closedError(syscall: string): Error {
  return Object.assign(new Error("file closed"), { code: "EBADF", syscall });
}

function bare<Fields extends object>(fields: Fields): Fields {
  return Object.setPrototypeOf(fields, null);
}

/** Unlike fs.read(), a handle takes a missing length to mean all that there is room for. */
function toReadRange([start, count, place]: unknown[]): Options {
  const hasOptions = typeof start === "object" && start !== null;
  const { offset, length, position } = (
    hasOptions ? start : { offset: start, length: count, position: place }
  ) as Options;
  return { offset, length: length ?? undefined, position };
}

/** Keeps the handle from closing until the function that it gives is called. */
export let holdOpen: (handle: FileHandle) => () => void;

export class FileHandle extends EventEmitter {
  #fd: number;
  /** The operations and streams that close() waits for. */
  #users = 0;
  #onIdle: (() => void) | undefined;
  #closing: Promise<void> | undefined;
  #hasWebStream = false;

  static {
    holdOpen = (handle) => handle.#hold();
  }

  constructor(fd: number) {
    super();
    this.#fd = fd;
    closeWhenCollected(this, fd);
  }

  get fd(): number {
    return this.#fd;
  }

  #hold(): () => void {
    let isHeld = true;
    this.#users++;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      if (--this.#users === 0) this.#onIdle?.();
    };
  }

  async #using<Result>(syscall: string, work: (fd: number) => Promise<Result>): Promise<Result> {
    if (this.#fd === CLOSED) throw closedError(syscall);
    const release = this.#hold();
    try {
      return await work(this.#fd);
    } finally {
      release();
    }
  }

  #run<Result>(syscall: string, operation: (fd: number) => Task<Result>): Promise<Result> {
    return this.#using(syscall, (fd) => runAsPromise(() => operation(fd)));
  }

  appendFile(data: unknown, options?: unknown): Promise<void> {
    return this.writeFile(data, options);
  }

  chmod(mode: unknown): Promise<void> {
    return this.#run("fchmod", (fd) => metadata.fchmod(fd, mode));
  }

  chown(uid: unknown, gid: unknown): Promise<void> {
    return this.#run("fchown", (fd) => metadata.fchown(fd, uid, gid));
  }

  datasync(): Promise<void> {
    return this.#run("fdatasync", contents.fdatasync);
  }

  sync(): Promise<void> {
    return this.#run("fsync", contents.fsync);
  }

  async read(...given: unknown[]): Promise<{ bytesRead: number; buffer: unknown }> {
    if (this.#fd === CLOSED) throw closedError("read");
    const [buffer, ...range] = contents.withReadBuffer(ArrayBuffer.isView(given[0]) ? given : [given[0]]);
    return bare({ bytesRead: await this.#run("read", (fd) => contents.read(fd, buffer, toReadRange(range))), buffer });
  }

  async readv(buffers: unknown, position?: unknown): Promise<{ bytesRead: number; buffers: unknown }> {
    return bare({ bytesRead: await this.#run("readv", (fd) => contents.readv(fd, buffers, position)), buffers });
  }

  readFile(options?: unknown): Promise<Encoded> {
    return this.#run("readFile", (fd) => contents.readFile(fd, options));
  }

  readLines(options?: object): unknown {
    const readline = process.default.getBuiltinModule("readline") as { createInterface(options: object): unknown };
    return readline.createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  stat(options?: unknown): Promise<AnyStats> {
    return this.#run("fstat", (fd) => metadata.withStrictOptions(metadata.fstat)(fd, options));
  }

  truncate(length?: unknown): Promise<void> {
    return this.#run("ftruncate", (fd) => contents.ftruncate(fd, length));
  }

  utimes(accessed: unknown, modified: unknown): Promise<void> {
    return this.#run("futimes", (fd) => metadata.futimes(fd, accessed, modified));
  }

  async write(buffer: unknown, ...range: unknown[]): Promise<{ bytesWritten: number; buffer: unknown }> {
    return bare({ bytesWritten: await this.#run("write", (fd) => contents.write(fd, buffer, ...range)), buffer });
  }

  async writev(buffers: unknown, position?: unknown): Promise<{ bytesWritten: number; buffers: unknown }> {
    return bare({ bytesWritten: await this.#run("writev", (fd) => contents.writev(fd, buffers, position)), buffers });
  }

  /** The data may also be a stream, or anything else that can be iterated. */
  writeFile(data: unknown, given?: unknown): Promise<void> {
    if (!isIterableData(data)) return this.#run("writeFile", (fd) => contents.writeFile(fd, data, given));
    return this.#using("writeFile", async (fd) => {
      const { encoding, signal, flush } = contents.toWriteOptions(given, "w");
      if (signal?.aborted) throw streamErrors.abortedBy(signal);
      for await (const chunk of data) {
        await runAsPromise(() => contents.writeAll(fd, contents.toData(chunk, encoding, "chunk"), { signal }));
      }
      if (flush) await runAsPromise(() => contents.fsync(fd));
    });
  }

  /** As in Node, it needs no receiver. */
  close = (): Promise<void> => {
    if (this.#fd === CLOSED) return Promise.resolve();
    if (this.#closing !== undefined) return this.#closing;
    this.#closing = new Promise((resolve) => {
      this.#onIdle = () => {
        const fd = this.#fd;
        this.#fd = CLOSED;
        forgetDescriptor(this);
        resolve(runAsPromise(() => contents.close(fd)));
      };
      if (this.#users === 0) this.#onIdle();
    });
    this.emit("close");
    return this.#closing;
  };

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  #checkFreeForWebStream(): void {
    let state = this.#hasWebStream ? "locked" : undefined;
    if (this.#closing !== undefined) state = this.#fd === CLOSED ? "closed" : "closing";
    if (state !== undefined) throw codedError(Error, "ERR_INVALID_STATE", `Invalid state: The FileHandle is ${state}`);
  }

  readableWebStream(options: unknown = {}): unknown {
    this.#checkFreeForWebStream();
    this.#hasWebStream = true;
    validateObject(options, "options");
    const autoClose = booleanOption(options, "autoClose", false);
    const end = (): Promise<void> | undefined => (autoClose ? this.close() : undefined);
    return new webStreams.ReadableStream({
      type: "bytes",
      autoAllocateChunkSize: 16384,
      pull: async (controller) => {
        const request = controller.byobRequest as NonNullable<typeof controller.byobRequest>;
        // Closing the handle ends the stream.
        const count = this.#closing === undefined ? (await this.read(request.view)).bytesRead : 0;
        if (count === 0) {
          await end();
          controller.close();
        }
        request.respond(count);
      },
      cancel: end,
    });
  }

  createReadStream(options?: object): streams.ReadStream {
    return new streams.ReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options?: object): streams.WriteStream {
    return new streams.WriteStream(undefined, { ...options, fd: this });
  }
}
