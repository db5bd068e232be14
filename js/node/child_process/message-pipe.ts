// Messages over a pipe, one line of JSON each. That is Node's format, so either end may be Node.
import * as streams from "native:streams";
import { systemError } from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as buffers from "../buffer/buffer.ts";
import { StreamHandle } from "../net/stream-handle.ts";

const NEWLINE = 0x0a;
/** With this many bytes waiting, send() asks its caller to slow down. */
const HIGH_WATER_MARK = 128 * 1024;

export type Sent = (error: Error | null) => void;

interface Outgoing {
  bytes: Uint8Array;
  sent: Sent | undefined;
}

export class MessagePipe {
  readonly handle: StreamHandle;
  /** The start of a message whose end has not come yet. */
  #unfinished: Uint8Array[] = [];
  /** The messages of the write that is in progress, if one is. */
  #writing: Outgoing[] | undefined;
  #waiting: Outgoing[] = [];
  #waitingBytes = 0;
  #whenWritten: (() => void) | undefined;

  /** `onEnd` is called when the other side has gone, in whatever way. */
  constructor(id: number, onMessage: (message: unknown) => void, onEnd: () => void) {
    this.handle = new StreamHandle(id);
    this.handle.on.data = (bytes) => this.#receive(bytes, onMessage);
    this.handle.on.end = onEnd;
    this.handle.on.written = (status) => this.#finishWrite(status);
    streams.setReading(id, true);
  }

  #receive(bytes: Uint8Array, onMessage: (message: unknown) => void): void {
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      const line = buffers.Buffer.concat([...this.#unfinished, bytes.subarray(start, end)]);
      this.#unfinished = [];
      start = end + 1;
      // Each has a tick of its own, so that a listener that throws, or a bad line, loses no other message.
      nextTick(() => onMessage(JSON.parse(line.toString())));
    }
    if (start < bytes.length) this.#unfinished.push(bytes.subarray(start));
  }

  /**
   * Gives whether there is room for more, or the error if the write failed at once. Otherwise `sent` is called, once the
   * system has the whole message or has refused it.
   */
  send(message: unknown, sent?: Sent): boolean | Error {
    const outgoing = { bytes: buffers.Buffer.from(`${JSON.stringify(message)}\n`), sent };
    if (this.#writing !== undefined) {
      this.#waiting.push(outgoing);
      this.#waitingBytes += outgoing.bytes.length;
      return this.#waitingBytes + streams.waitingBytes(this.handle.id) < HIGH_WATER_MARK;
    }
    const left = streams.write(this.handle.id, outgoing.bytes);
    if (left < 0) return systemError(left, "write");
    if (left > 0) this.#writing = [outgoing];
    else if (sent !== undefined) nextTick(sent, null);
    return left < HIGH_WATER_MARK;
  }

  #finishWrite(status: number): void {
    const error = status < 0 ? systemError(status, "write") : null;
    for (const { sent } of this.#writing ?? []) if (sent !== undefined) nextTick(sent, error);
    if (this.#waiting.length === 0) {
      this.#writing = undefined;
      this.#whenWritten?.();
      return;
    }
    this.#writing = this.#waiting;
    this.#waiting = [];
    this.#waitingBytes = 0;
    const left = streams.write(this.handle.id, buffers.Buffer.concat(this.#writing.map(({ bytes }) => bytes)));
    if (left <= 0) this.#finishWrite(left);
  }

  /** Closes the pipe and calls back, once every message that was sent has been written. */
  close(closed: () => void): void {
    this.#whenWritten = () => {
      this.handle.close();
      closed();
    };
    if (this.#writing === undefined) this.#whenWritten();
  }
}
