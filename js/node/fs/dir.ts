// A folder that is read an entry at a time.
import { codedError } from "../../core/internal/errors.ts";
import { validateFunction, validateInteger } from "../../core/internal/validate.ts";
import { MAX_UINT32, namesAreText, type Options, type Path, toOptions, toPath } from "./arguments.ts";
import { closeWhenCollected, forgetDescriptor } from "./collected.ts";
import { type Dirent, direntOf, joinPaths, type Listed, parseListing } from "./dirent.ts";
import { list } from "./folders.ts";
import { call, type FileCallback, runAsPromise, runLater, runNow, type Steps, step, type Task } from "./tasks.ts";

function closedError(): Error {
  return codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
}

export class Dir {
  readonly #fd: number;
  readonly #path: Path;
  readonly #options: Options;
  #isClosed = false;
  #hasReadOwnEntries = false;
  /** The entries that are waiting, with the next at the back, and the folder that they are in. */
  #entries: Listed[] = [];
  #folder: Path;
  /** For `recursive`: those that have been seen and not yet listed. */
  readonly #subfolders: Path[] = [];
  /** The async operations, of which only the first has begun. */
  readonly #queue: (() => void)[] = [];

  constructor(fd: number, path: Path, options: Options) {
    if (typeof fd !== "number")
      throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "handle" argument must be specified');
    this.#fd = fd;
    this.#path = this.#folder = path;
    this.#options = options;
    closeWhenCollected(this, fd);
  }

  get path(): Path {
    return this.#path;
  }

  *#next(): Steps<Dirent | null> {
    if (this.#isClosed) throw closedError();
    const { encoding, recursive } = this.#options;
    while (this.#entries.length === 0) {
      if (this.#hasReadOwnEntries) {
        const subfolder = this.#subfolders.shift();
        if (subfolder === undefined) return null;
        this.#folder = subfolder;
        this.#entries = (yield* list(subfolder, namesAreText(encoding))).reverse();
      } else {
        this.#entries = (yield* call("listMore", [this.#fd, namesAreText(encoding)], parseListing)).reverse();
        this.#hasReadOwnEntries = this.#entries.length === 0;
      }
    }
    const listed = this.#entries.pop() as Listed;
    const entry = direntOf(listed, this.#folder, encoding);
    if (recursive && entry.isDirectory()) this.#subfolders.push(joinPaths(this.#folder, listed.name));
    return entry;
  }

  *#close(): Steps<void> {
    if (this.#isClosed) throw closedError();
    this.#isClosed = true;
    forgetDescriptor(this);
    yield* call("close", [this.#fd]);
  }

  /** Gives a promise if there is no callback. */
  #inTurn<Result>(steps: Steps<Result>, callback: unknown): Promise<Result> | undefined {
    const queued = step<Result>(
      () => runNow(steps),
      (forPromise, settle) => {
        const begin = (): void =>
          runLater(steps, forPromise, (failed, outcome) => {
            this.#queue.shift();
            this.#queue[0]?.();
            settle(failed, outcome);
          });
        if (this.#queue.push(begin) === 1) begin();
      },
    );
    if (callback === undefined) return runAsPromise(() => queued);
    validateFunction(callback, "callback");
    const done = callback as FileCallback;
    queued.later(false, (failed, outcome) => (failed ? done(outcome as Error) : done(null, outcome)));
    return undefined;
  }

  #now<Result>(steps: Steps<Result>): Result {
    if (this.#queue.length === 0 || this.#isClosed) return runNow(steps);
    const message = "Cannot do synchronous work on directory handle with concurrent asynchronous operations";
    throw codedError(Error, "ERR_DIR_CONCURRENT_OPERATION", message);
  }

  read(callback?: unknown): Promise<Dirent | null> | undefined {
    if (this.#isClosed && callback !== undefined) throw closedError();
    return this.#inTurn(this.#next(), callback);
  }

  readSync(): Dirent | null {
    return this.#now(this.#next());
  }

  close(callback?: unknown): Promise<void> | undefined {
    return this.#inTurn(this.#close(), callback);
  }

  closeSync(): void {
    this.#now(this.#close());
  }

  async *entries(): AsyncGenerator<Dirent> {
    try {
      for (let entry = await this.read(); entry; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.dispose](): void {
    if (!this.#isClosed) this.closeSync();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#isClosed) await this.close();
  }

  [Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    return this.entries();
  }
}

export function opendir(given: unknown, options?: unknown): Task<Dir> {
  const path = toPath(given);
  const { encoding, recursive, bufferSize = 32 } = toOptions(options);
  validateInteger(bufferSize, "options.bufferSize", 1, MAX_UINT32);
  return call("opendir", [path], (fd) => new Dir(fd, path, { encoding, recursive })).amending((failure, isSync) => {
    if (isSync) failure.path = undefined;
  });
}
