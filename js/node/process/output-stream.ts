// The Writable that process.stdout and process.stderr become when a script needs one. See stdio.ts.
import { Buffer } from "../buffer/buffer.ts";
import { type Chunk, type Done, Writable } from "../stream/classes.ts";
import defer * as errors from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { native } from "../../core/process/output.ts";
import defer * as terminal from "./terminal.ts";

export function writeError(fd: number, status: number): Error {
  return native.isFile(fd) ? errors.fileError(status, "write") : errors.systemError(status, "write");
}

export class OutputStream extends Writable {
  declare readonly fd: number;

  override _write(chunk: Chunk, encoding: string, done: Done): void {
    const isReady = typeof chunk !== "string" || encoding === "utf8";
    const status = native.write(this.fd, isReady ? chunk : Buffer.from(chunk, encoding));
    done(status < 0 ? writeError(this.fd, status) : null);
  }

  /** As in Node, the descriptor stays open, and the stream can be written to again. */
  override _destroy(error: Error | null, done: Done): void {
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

export function initialise(stream: OutputStream): void {
  Writable.call(stream, { decodeStrings: false, emitClose: false });
  if (native.isTerminal(stream.fd)) terminal.reportResizing(stream);
}
