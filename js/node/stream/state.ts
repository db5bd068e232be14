// What a stream's reading side and its writing side have in common. Libraries read and write these fields through
// `_readableState` and `_writableState`, so those that Node has keep Node's names.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { isInteger } from "../../core/internal/primordials.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import { Buffer } from "../buffer/buffer.ts";
import defer * as errors from "./errors.ts";
import type { StreamOptions } from "./types.ts";

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

export function getDefaultHighWaterMark(objectMode?: unknown): number {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

export function setDefaultHighWaterMark(objectMode: unknown, value: unknown): void {
  validateInteger(value, "value", 0);
  defaultMarks[objectMode ? "objects" : "bytes"] = value;
}

/** The option by which a Duplex sets one side's mark. */
type MarkOption = "readableHighWaterMark" | "writableHighWaterMark";

export function highWaterMarkFrom(options: StreamOptions, objectMode: boolean, ownOption?: MarkOption): number {
  const mark = options.highWaterMark ?? (ownOption && options[ownOption]) ?? getDefaultHighWaterMark(objectMode);
  if (!isInteger(mark) || mark < 0) throw invalidArgValue(`options.${ownOption ?? "highWaterMark"}`, mark);
  return mark;
}

export function checkedEncoding(encoding: string): string {
  if (!Buffer.isEncoding(encoding)) throw errors.unknownEncoding(encoding);
  return encoding;
}

export const { isView } = ArrayBuffer;

/** Shares the view's memory. */
export function viewAsBuffer(view: ArrayBufferView): Uint8Array {
  return Buffer.isBuffer(view) ? (view as Uint8Array) : Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export class SideState {
  objectMode: boolean;
  highWaterMark: number;
  /** How much is buffered: objects, bytes, or the code units of text. */
  length = 0;
  defaultEncoding: string;
  /** The stream's own method is on the stack, so what follows from it must wait for a tick. */
  sync = true;
  /** False while `_construct` is at work. */
  constructed = true;
  /** A destroy() that waits for `_construct`. */
  postponedDestroy: ((error?: Error | null) => void) | undefined = undefined;
  autoDestroy: boolean;
  emitClose: boolean;
  destroyed = false;
  errored: Error | null = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  constructor(options: StreamOptions, objectMode: boolean, ownMarkOption?: MarkOption) {
    this.objectMode = objectMode;
    this.highWaterMark = highWaterMarkFrom(options, objectMode, ownMarkOption);
    this.defaultEncoding = options.defaultEncoding ? checkedEncoding(options.defaultEncoding) : "utf8";
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
  }

  revive(): void {
    this.constructed = true;
    this.destroyed = false;
    this.errored = null;
    this.errorEmitted = false;
    this.closed = false;
    this.closeEmitted = false;
  }
}
