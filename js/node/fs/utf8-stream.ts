// fs.Utf8Stream, a writer for logs: it gathers what it is given, and can be made to write all of that at once.
import { EventEmitter } from "../../core/events/emitter.ts";
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateFunction, validateString } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import { setTimeout, type Timeout } from "../../core/timers/timeout.ts";
import { Buffer } from "../buffer/buffer.ts";
import paths from "../path.ts";
import { codeOf } from "./errors.ts";
import { type Utf8Settings, toUtf8Settings } from "./utf8-settings.ts";

const LEAST_HIGH_WATER_MARK = 16387;
const BUSY_RETRY_MS = 100;

type Callback<Result = never> = (error: Error | null, result?: Result) => void;

function invalidState(reason: string): Error {
  return codedError(Error, "ERR_INVALID_STATE", `Invalid state: ${reason}`);
}

export class Utf8Stream extends EventEmitter {
  readonly #settings: Utf8Settings;
  #fd = -1;
  #file: string | null = null;
  #state: "open" | "ending" | "destroyed" = "open";
  /** Oldest first. A write that is under way has taken its bytes from here. */
  #waiting: Buffer[] = [];
  /** Of all that has not been written yet. */
  #length = 0;
  /** Whether the file is being opened or written. What must not overlap with that waits in `#afterWork`. */
  #isBusy = false;
  readonly #afterWork: (() => void)[] = [];
  readonly #flushes: Callback[] = [];
  #isDrainDue = false;
  #flushTimer: Timeout | undefined;

  constructor(options?: unknown) {
    super();
    this.#settings = toUtf8Settings(options);
    const { target } = this.#settings;
    if (typeof target === "string") {
      this.#open(target);
    } else {
      this.#fd = target;
      nextTick(() => this.emit("ready"));
    }
    this.#flushPeriodically();
  }

  static {
    const shown = [
      "append",
      "contentMode",
      "fsync",
      "maxLength",
      "minLength",
      "mkdir",
      "mode",
      "periodicFlush",
      "sync",
    ];
    for (const name of shown as (keyof Utf8Settings)[]) {
      function get(this: Utf8Stream): unknown {
        return this.#settings[name];
      }
      Object.defineProperty(Utf8Stream.prototype, name, { get, configurable: true });
    }
  }

  get fd(): number {
    return this.#fd;
  }

  get file(): string | null {
    return this.#file;
  }

  get writing(): boolean {
    return this.#isBusy;
  }

  /** Calls a method of node:fs, or of the option `fs`, in the form that the option `sync` asks for. */
  #call<Result>(method: string, args: unknown[], done: Callback<Result>): void {
    const { fs, sync } = this.#settings;
    if (!sync) {
      fs[method](...args, done);
      return;
    }
    let result: Result;
    try {
      result = fs[`${method}Sync`](...args) as Result;
    } catch (error) {
      done(error as Error);
      return;
    }
    done(null, result);
  }

  #checkAlive(): void {
    if (this.#state === "destroyed") throw invalidState("Utf8Stream is destroyed");
  }

  #whenIdle(action: () => void): void {
    if (this.#isBusy) this.#afterWork.push(action);
    else action();
  }

  #endWork(): void {
    this.#isBusy = false;
    while (!this.#isBusy && this.#afterWork.length > 0) this.#afterWork.shift()?.();
  }

  #fail(error: Error): void {
    const flushes = this.#flushes.splice(0);
    this.#endWork();
    for (const done of flushes) done(error);
    if (flushes.length === 0 || this.listenerCount("error") > 0) this.emit("error", error);
  }

  #open(file: string): void {
    const { append, fs, mkdir, mode, sync } = this.#settings;
    const opened: Callback<number> = (error, fd) => {
      if (error && sync) this.#isBusy = false;
      if (error && sync) throw error;
      if (error) return this.#fail(error);
      if (this.#fd >= 0) fs.close(this.#fd, (closeError: Error | null) => closeError && this.emit("error", closeError));
      this.#fd = fd as number;
      this.#file = file;
      this.#endWork();
      if (sync) nextTick(() => this.emit("ready"));
      else this.emit("ready");
      this.#writeIfDue();
    };
    const open = (): void => this.#call("open", [file, append ? "a" : "w", mode], opened);
    this.#isBusy = true;
    if (!mkdir) open();
    else this.#call("mkdir", [paths.dirname(file), { recursive: true }], (error) => (error ? opened(error) : open()));
  }

  #flushPeriodically(): void {
    if (this.#settings.periodicFlush === 0) return;
    this.#flushTimer = setBackgroundTimeout(() => {
      this.#flushPeriodically();
      if (!this.#isBusy && this.#fd >= 0 && this.#length > 0) this.#writeSome();
    }, this.#settings.periodicFlush);
  }

  /** Takes as many whole pieces as one write may have, and at least one. */
  #takeSome(): Buffer {
    let count = 1;
    let size = this.#waiting[0].length;
    for (; count < this.#waiting.length; count++) {
      size += this.#waiting[count].length;
      if (size > this.#settings.maxWrite) break;
    }
    return Buffer.concat(this.#waiting.splice(0, count));
  }

  #mayRetry(error: unknown, size: number): boolean {
    const isBusy = codeOf(error) === "EAGAIN" || codeOf(error) === "EBUSY";
    return isBusy && Boolean(this.#settings.retryEAGAIN(error, size, this.#length - size));
  }

  #noteWritten(bytes: Buffer, count: number): void {
    this.#length -= count;
    if (count < bytes.length) this.#waiting.unshift(bytes.subarray(count));
  }

  #writeSome(): void {
    const bytes = this.#takeSome();
    this.#isBusy = true;
    this.#call<number>("write", [this.#fd, bytes], (error, count = 0) => {
      this.#noteWritten(bytes, error ? 0 : count);
      if (error && !this.#mayRetry(error, bytes.length)) return this.#fail(error);
      if (error) return void setTimeout(() => this.#writeSome(), BUSY_RETRY_MS);
      this.emit("write", count);
      if (count < bytes.length) return this.#writeSome();
      if (this.#settings.fsync) this.#settings.fs.fsyncSync(this.#fd);
      this.#endWork();
      if (!this.#writeIfDue()) this.#drained();
    });
  }

  /** Begins whatever is to be done next, and says whether anything is under way. */
  #writeIfDue(): boolean {
    if (this.#isBusy || this.#state === "destroyed" || this.#fd < 0) return true;
    const isUrgent = this.#state === "ending" || this.#flushes.length > 0;
    if (this.#length > 0 && (isUrgent || this.#length >= this.#settings.minLength)) {
      this.#writeSome();
      return true;
    }
    for (const done of this.#flushes.splice(0)) this.#syncToDisk(done);
    if (this.#state === "ending") this.#close(true);
    return this.#state !== "open";
  }

  #drained(): void {
    if (!this.#settings.sync) {
      this.emit("drain");
    } else if (!this.#isDrainDue) {
      this.#isDrainDue = true;
      nextTick(() => {
        this.#isDrainDue = false;
        this.emit("drain");
      });
    }
  }

  /** A pipe or a terminal has no disk, which is no failure. */
  #syncToDisk(done: Callback): void {
    this.#settings.fs.fsync(this.#fd, (error: Error | null) => done(codeOf(error) === "EINVAL" ? null : error));
  }

  #close(isFinished: boolean): void {
    this.#state = "destroyed";
    if (this.#flushTimer !== undefined) clearBackgroundTimeout(this.#flushTimer);
    const closed: Callback = (error) => {
      if (error) return void this.emit("error", error);
      if (isFinished) this.emit("finish");
      this.emit("close");
    };
    this.#whenIdle(() => {
      const fd = this.#fd;
      if (fd < 0) nextTick(closed, null);
      else this.#syncToDisk(() => (fd === 1 || fd === 2 ? closed(null) : this.#settings.fs.close(fd, closed)));
    });
  }

  write(data: unknown): boolean {
    this.#checkAlive();
    const { contentMode, maxLength, minLength } = this.#settings;
    if (contentMode === "utf8") validateString(data, "data");
    else if (!Buffer.isBuffer(data)) throw invalidArgType("data", "an instance of Buffer", data);
    const bytes = typeof data === "string" ? Buffer.from(data) : (data as Buffer);
    if (maxLength > 0 && this.#length + bytes.length > maxLength) {
      this.emit("drop", data);
    } else if (bytes.length > 0) {
      this.#waiting.push(bytes);
      this.#length += bytes.length;
      this.#writeIfDue();
    }
    return this.#length < Math.max(minLength, LEAST_HIGH_WATER_MARK);
  }

  flush(done: unknown = () => {}): void {
    validateFunction(done, "cb");
    const callback = done as (error?: Error | null) => void;
    if (this.#state === "destroyed") {
      callback(invalidState("Utf8Stream is destroyed"));
    } else if (this.#settings.minLength === 0) {
      callback();
    } else {
      this.#flushes.push(callback);
      this.#writeIfDue();
    }
  }

  flushSync(): void {
    this.#checkAlive();
    if (this.#fd < 0) throw invalidState("Invalid file descriptor");
    const { fs } = this.#settings;
    while (this.#waiting.length > 0) {
      const bytes = this.#takeSome();
      try {
        this.#noteWritten(bytes, fs.writeSync(this.#fd, bytes) as number);
      } catch (error) {
        this.#noteWritten(bytes, 0);
        if (!this.#mayRetry(error, bytes.length)) throw error;
      }
    }
    try {
      fs.fsyncSync(this.#fd);
    } catch (error) {
      if (codeOf(error) !== "EINVAL") throw error;
    }
  }

  reopen(file?: unknown): void {
    this.#checkAlive();
    if (file && typeof file !== "string") throw invalidArgValue("file", file);
    if (typeof this.#settings.target === "number") {
      const message = "Operation failed: Unable to reopen a file descriptor, you must pass a file to SonicBoom";
      throw codedError(Error, "ERR_OPERATION_FAILED", message);
    }
    const { target } = this.#settings;
    this.#whenIdle(() => this.#state === "open" && this.#open((file as string) || (this.#file ?? target)));
  }

  end(): void {
    this.#checkAlive();
    this.#state = "ending";
    this.#writeIfDue();
  }

  destroy(): void {
    if (this.#state !== "destroyed") this.#close(false);
  }

  [Symbol.dispose](): void {
    this.destroy();
  }
}
