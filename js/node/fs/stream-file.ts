// What ReadStream and WriteStream share: the file, from opening it to closing it.
//
// They reach it through the members of node:fs, or of their option `fs`, as those are at the time. graceful-fs and
// mocks depend on that.
import { CreationSite } from "../../core/diagnostics/handles.ts";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { validateFunction, validateInteger } from "../../core/internal/validate.ts";
import { adoptAsBuffer, Buffer } from "../buffer/buffer.ts";
import defer * as fsModule from "../fs.ts";
import type { Destroyable, Done } from "../stream/types.ts";
import { MAX_INT32, type Options, type Path, toDescriptor, toOptions, toPath } from "./arguments.ts";
import defer * as handles from "./file-handle.ts";
import { call, type FileCallback } from "./tasks.ts";

type Method = "open" | "close" | "read" | "write" | "writev" | "fsync";
type Methods = Record<Method, (...argsThenCallback: unknown[]) => void>;

export const FILE = Symbol("file");

export interface FileStream extends Destroyable {
  [FILE]: StreamFile;
  fd: number | null;
  path?: Path;
  flags?: unknown;
  mode?: unknown;
  flush?: boolean;
  start: number | undefined;
  pos: number | undefined;
  /** A subclass of the old kind opens the file itself, and emits "open" or "error". */
  open?(): void;
  close(): void;
}

function methodsOf(handle: handles.FileHandle): Partial<Methods> {
  const release = handles.holdOpen(handle);
  function method<Result>(begin: (...args: unknown[]) => Promise<Result>, count?: (result: Result) => number) {
    return (_fd: unknown, ...args: unknown[]): void => {
      const done = args.pop() as FileCallback;
      begin(...args).then((result) => done(null, count?.(result), args[0]), done);
    };
  }
  return {
    close: method(() => {
      release();
      return handle.close();
    }),
    fsync: method(() => handle.sync()),
    read: method(
      (...args) => handle.read(...args),
      (result) => result.bytesRead,
    ),
    write: method(
      (buffer, ...range) => handle.write(buffer, ...range),
      (result) => result.bytesWritten,
    ),
    writev: method(
      (buffers, position) => handle.writev(buffers, position),
      (result) => result.bytesWritten,
    ),
  };
}

/** A copy that also has what the options inherit. */
export function toStreamOptions(given: unknown): Options {
  const source = toOptions(given);
  const options: Options = {};
  for (const name in source) options[name] = source[name];
  options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
  return options;
}

export class StreamFile {
  readonly fs: Methods;
  readonly site = new CreationSite();
  readonly #stream: FileStream;
  #isBusy = false;
  #onIdle: Done | undefined;

  constructor(stream: FileStream, path: unknown, options: Options, usualFlags: string) {
    const { fd, fs, flags = usualFlags, mode = 0o666 } = options;
    this.#stream = stream;
    this.fs = (fs || fsModule.default) as Methods;
    if (fd === undefined || fd === null) {
      this.require("open");
      Object.assign(stream, { fd: null, path: toPath(path), flags, mode });
    } else if (typeof fd === "number") {
      stream.fd = toDescriptor(fd);
    } else if (fd instanceof handles.FileHandle) {
      if (fs) throw codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The FileHandle with fs method is not implemented");
      stream.fd = toDescriptor(fd.fd);
      this.fs = methodsOf(fd) as Methods;
      fd.on("close", () => stream.close());
    } else {
      throw invalidArgType("options.fd", "of type number or an instance of FileHandle", fd);
    }
    if (options.autoDestroy) this.require("close");
    if (options.start !== undefined) validateInteger(options.start, "start", 0);
    stream.start = stream.pos = options.start;
  }

  require(method: Method): void {
    validateFunction(this.fs[method], `options.fs.${method}`);
  }

  open(done: Done): void {
    const stream = this.#stream;
    if (typeof stream.fd === "number") {
      done();
    } else if (typeof stream.open === "function") {
      this.#letSubclassOpen(done);
    } else {
      this.fs.open(stream.path, stream.flags, stream.mode, (error: Error | null, fd: number) => {
        if (error) {
          done(error);
          return;
        }
        stream.fd = fd;
        done();
        stream.emit("open", fd);
        stream.emit("ready");
      });
    }
  }

  #letSubclassOpen(done: Done): void {
    const stream = this.#stream;
    const { emit } = stream;
    stream.emit = (event, ...args) => {
      if (event === "open" || event === "error") {
        stream.emit = emit;
        done(event === "error" ? (args[0] as Error) : undefined);
      }
      // The stream reports the error itself, once it has been destroyed.
      return event === "error" || emit.call(stream, event, ...args);
    };
    stream.open?.();
  }

  /** Gives a chunk of at most that size, which is empty at the end. */
  read(size: number, done: FileCallback): void {
    const { fd, pos } = this.#stream;
    if (this.fs.read === fsModule.ownRead) {
      // The request's own memory becomes the chunk.
      const reading = call("read", [toDescriptor(fd), Math.min(size, MAX_INT32), pos ?? -1]);
      reading.later(false, (failed, outcome) =>
        failed ? done(outcome as Error) : done(null, adoptAsBuffer(outcome as Uint8Array)),
      );
      return;
    }
    const buffer = Buffer.alloc(size);
    this.fs.read(fd, buffer, 0, size, pos, (error: Error | null, count: number) => {
      if (error) done(error);
      // A short chunk is copied, so that it does not keep the whole buffer alive.
      else done(null, count === size ? buffer : Buffer.from(buffer.subarray(0, count)));
    });
  }

  /** Call it as a read or a write begins, and what it gives as that ends. The file does not close in between. */
  beginWork(): Done {
    this.#isBusy = true;
    return (error) => {
      const onIdle = this.#onIdle;
      this.#isBusy = false;
      this.#onIdle = undefined;
      onIdle?.(error);
    };
  }

  close(reason: Error | null | undefined, done: Done): void {
    const stream = this.#stream;
    const { fd } = stream;
    const closeNow = (error: Error | null | undefined): void => {
      stream.fd = null;
      this.site.begin(() => this.fs.close(fd, (closeError: Error | null) => done(closeError || error)));
    };
    if (this.#isBusy) this.#onIdle = (error) => this.close(reason || error, done);
    // As in Node, the standard input stays open.
    else if (!fd) done(reason);
    else if (stream.flush) this.site.begin(() => this.fs.fsync(fd, (error: Error | null) => closeNow(reason || error)));
    else closeNow(reason);
  }
}
