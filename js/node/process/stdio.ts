// process.stdout and process.stderr. Every write is whole before it returns, so that the two keep their order with the
// console, and the end of the script loses nothing.
//
// Loading node:stream would double the start-up of a script that only calls `write(text)` or reads `isTTY`. So each
// starts with just those, in front of a proxy that makes it a real Writable as soon as anything else is asked of it.
import defer * as tasks from "native:loop";
import { apply, create, getPrototypeOf, setPrototypeOf } from "../../core/internal/primordials.ts";
import type { Chunk } from "../stream/classes.ts";
import { callGuarded, nextTick } from "../../core/loop/ticks.ts";
import { native, streams } from "../../core/process/output.ts";
import defer * as real from "./output-stream.ts";
import type { OutputStream } from "./output-stream.ts";
import defer * as terminal from "./terminal.ts";

const { get, has, set } = Reflect;

const PAUSE_AFTER = 64 * 1024;
/** A failure is reported in a tick. A script that makes this many more writes first may never get there. */
const MOST_LOST_WRITES = 100_000;

class Output {
  readonly stream: OutputStream;
  readonly #fd: number;
  /** The stream's prototype, for good: scripts save `write`, and put their own in front of it. */
  readonly #front: { write: (...args: unknown[]) => boolean };
  #isReal = false;
  #writtenSincePause = 0;
  /** That of a write which went past the stream, until it is reported. */
  #failure: Error | undefined;
  #lostWrites = 0;

  constructor(fd: number) {
    const output = this;
    const front = {
      isTTY: undefined,
      columns: undefined,
      rows: undefined,
      write(this: unknown, ...args: unknown[]): boolean {
        if (output.#isReal && output.#losesWrite()) return false;
        if (output.#isReal || args.length !== 1 || typeof args[0] !== "string") {
          const hasRoom: boolean = apply(output.#realPrototype().write, this, args);
          return output.#mayGoOn((args[0] as Chunk).length) && hasRoom;
        }
        const status = native.write(fd, args[0]);
        if (status < 0) output.#fail(status, false);
        return status === 0 && output.#mayGoOn(args[0].length);
      },
    };
    this.#fd = fd;
    this.#front = front;
    this.stream = { __proto__: front, fd, _isStdio: true } as unknown as OutputStream;
    if (native.isTerminal(fd)) terminal.addTerminalMembers(this.stream, fd);
    setPrototypeOf(front, this.#trap());
    streams[fd] = this.stream;
  }

  #trap(): object {
    const handler: ProxyHandler<object> = setPrototypeOf({}, null);
    handler.get = (_target, key, receiver) => this.#realPrototype() && get(this.stream, key, receiver);
    handler.set = (_target, key, value, receiver) => this.#realPrototype() && set(this.stream, key, value, receiver);
    handler.has = (_target, key) => this.#realPrototype() && has(this.stream, key);
    handler.getPrototypeOf = () => this.#realPrototype();
    return new Proxy(create(null), handler);
  }

  #realPrototype(): OutputStream {
    if (!this.#isReal) {
      setPrototypeOf(this.#front, real.OutputStream.prototype);
      real.initialise(this.stream);
      this.#isReal = true;
    }
    return getPrototypeOf(this.#front) as OutputStream;
  }

  /** Nothing is ever buffered, so without this a writer that waits for `drain` would never let the loop turn. */
  #mayGoOn(length: number): boolean {
    this.#writtenSincePause += length;
    if (!(this.#writtenSincePause >= PAUSE_AFTER)) return true;
    this.#writtenSincePause = 0;
    if (native.isFile(this.#fd)) return true;
    nextTick(() => {
      if (this.#isReal && this.stream.listenerCount("drain") > 0) tasks.queueTask(() => this.stream.emit("drain"));
    });
    return false;
  }

  /** Reports the failure of a write that went past the stream. */
  #fail(status: number, isForConsole: boolean): void {
    this.#realPrototype();
    if (this.#failure !== undefined) {
      this.#losesWrite();
      return;
    }
    const error = real.writeError(this.#fd, status);
    this.#failure = error;
    nextTick(() => {
      this.#failure = undefined;
      if (isForConsole) this.#excuseFirstError(error);
      this.stream.destroy(error);
    });
  }

  /** Whether to drop a write, since so many have failed in this callback. At the first of those, the error is emitted. */
  #losesWrite(): boolean {
    const error = this.#failure ?? this.stream.errored;
    this.#lostWrites = error ? this.#lostWrites + 1 : 0;
    if (this.#lostWrites === MOST_LOST_WRITES) callGuarded(() => this.stream.emit("error", error));
    return this.#lostWrites >= MOST_LOST_WRITES;
  }

  /** Node's console hides the first error of a stream. A script that goes on logging to it ends with the second. */
  readonly #excuseFirstError = (error?: Error | null): void => {
    const { stream } = this;
    if (!error || stream._writableState.errorEmitted) return;
    if (stream.listenerCount("error") === 0) stream.once("error", () => {});
  };

  failForConsole(status: number): void {
    this.#fail(status, true);
  }

  writeForConsole(text: string): void {
    if (this.#isReal || this.stream.write !== this.#front.write) {
      this.stream.write(text, this.#excuseFirstError);
      return;
    }
    const status = native.write(this.#fd, text);
    if (status < 0) this.failForConsole(status);
  }
}

const outputs: Record<number, Output | undefined> = { 1: undefined, 2: undefined };

export function outputFor(fd: number): Output {
  outputs[fd] ??= new Output(fd);
  return outputs[fd];
}
