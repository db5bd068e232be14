// process.stdout and process.stderr. Every write is whole before it returns, so that the two keep their order with the
// console, and the end of the script loses nothing.
import { Buffer } from "../buffer/buffer.ts";
import { type Chunk, type Done, Writable } from "../internal/streams.ts";
import defer * as errors from "../internal/system-errors.ts";
import { nextTick } from "../loop/ticks.ts";
import { native, streams } from "./output.ts";
import defer * as terminal from "./terminal.ts";

function writeError(fd: number, status: number): Error {
  return native.isFile(fd) ? errors.fileError(status, "write") : errors.systemError(status, "write");
}

export class OutputStream extends Writable {
  readonly fd: number;
  readonly _isStdio = true;

  constructor(fd: number) {
    super({ decodeStrings: false, emitClose: false });
    this.fd = fd;
  }

  _write(chunk: Chunk, encoding: string, done: Done): void {
    const isReady = typeof chunk !== "string" || encoding === "utf8";
    const status = native.write(this.fd, isReady ? chunk : Buffer.from(chunk, encoding));
    done(status < 0 ? writeError(this.fd, status) : null);
  }

  /** As in Node, the descriptor stays open, and the stream can be written to again. */
  _destroy(error: Error | null, done: Done): void {
    done(error);
    this._undestroy();
    nextTick(() => this.emit("close"));
  }

  // Scripts call these on Node's, which is a socket unless it writes to a file. This one never holds the loop.
  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }
}

export function openOutput(fd: number): OutputStream {
  if (streams[fd] !== undefined) return streams[fd];
  const stream = new OutputStream(fd);
  if (native.isTerminal(fd)) terminal.addTerminalMembers(stream);
  streams[fd] = stream;
  return stream;
}

/** Node's console hides the first error of a stream. A script that goes on logging to it ends with the second. */
function excuseFirstError(stream: OutputStream): void {
  if (!stream._writableState.errorEmitted && stream.listenerCount("error") === 0) stream.once("error", () => {});
}

export function writeForConsole(fd: number, text: string): void {
  const stream = openOutput(fd);
  stream.write(text, (error) => error && excuseFirstError(stream));
}

export function reportConsoleFailure(fd: number, status: number): void {
  const stream = openOutput(fd);
  const error = writeError(fd, status);
  nextTick(() => {
    excuseFirstError(stream);
    stream.destroy(error);
  });
}
