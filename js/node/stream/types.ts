// The shapes of node:stream's classes. They are functions, since libraries inherit with `Readable.call(this)`.
import type { EventEmitter } from "../../core/events/emitter.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { ReadableState } from "./readable-state.ts";
import type { WritableState } from "./writable-state.ts";

export type Done = (error?: Error | null) => void;
export type TransformDone = (error?: Error | null, chunk?: unknown) => void;
export type Chunk = string | Uint8Array;
export interface BufferedChunk {
  chunk: Chunk;
  encoding: string;
}

export interface StreamOptions {
  objectMode?: unknown;
  readableObjectMode?: unknown;
  writableObjectMode?: unknown;
  highWaterMark?: number;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  encoding?: string;
  defaultEncoding?: string;
  decodeStrings?: boolean;
  emitClose?: boolean;
  autoDestroy?: boolean;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  captureRejections?: boolean;
  signal?: SignalLike;
  construct?: Destroyable["_construct"];
  destroy?: Destroyable["_destroy"];
  read?: Readable["_read"];
  write?: Writable["_write"];
  writev?: Writable["_writev"];
  final?: Writable["_final"];
  transform?: Transform["_transform"];
  flush?: Transform["_flush"];
}

export interface StreamClass<Instance> {
  new (options?: object): Instance;
  (this: Instance, options?: object): void;
  prototype: Instance;
}

export interface Stream extends EventEmitter {
  pipe<Destination extends EventEmitter>(destination: Destination, options?: { end?: boolean }): Destination;
}

export interface Destroyable extends Stream {
  _readableState?: ReadableState;
  _writableState?: WritableState;
  destroyed: boolean;
  readonly closed: boolean;
  readonly errored: Error | null;
  destroy(error?: Error | null, done?: Done): this;
  _construct?(done: Done): void;
  _destroy(error: Error | null, done: Done): void;
  /** Makes a destroyed stream usable again. */
  _undestroy(): void;
}

export interface Readable extends Destroyable, AsyncIterable<unknown> {
  _readableState: ReadableState;
  readable: boolean;
  readableFlowing: boolean | null;
  readonly readableEnded: boolean;
  readonly readableDidRead: boolean;
  readonly readableLength: number;
  readonly readableHighWaterMark: number;
  readonly readableObjectMode: boolean;
  readonly readableEncoding: string | null;
  _read(size: number): void;
  push(chunk: unknown, encoding?: string): boolean;
  unshift(chunk: unknown, encoding?: string): boolean;
  read(size?: number): unknown;
  setEncoding(encoding: string): this;
  isPaused(): boolean;
  pause(): this;
  resume(): this;
  unpipe(destination?: EventEmitter): this;
}

export interface Writable extends Destroyable {
  _writableState: WritableState;
  writable: boolean;
  readonly writableEnded: boolean;
  readonly writableFinished: boolean;
  readonly writableNeedDrain: boolean;
  readonly writableCorked: number;
  readonly writableLength: number;
  readonly writableHighWaterMark: number;
  readonly writableObjectMode: boolean;
  readonly writableBuffer: BufferedChunk[] | undefined;
  _write(chunk: unknown, encoding: string, done: Done): void;
  _writev?(chunks: BufferedChunk[], done: Done): void;
  _final?(done: Done): void;
  write(chunk: unknown, encoding?: string | Done | null, done?: Done): boolean;
  end(chunk?: unknown, encoding?: string | Done | null, done?: Done): this;
  cork(): void;
  uncork(): void;
  setDefaultEncoding(encoding: string): this;
}

export interface Duplex extends Readable, Writable {
  _readableState: ReadableState;
  _writableState: WritableState;
  allowHalfOpen: boolean;
}

export interface Transform extends Duplex {
  _transform(chunk: unknown, encoding: string, done: TransformDone): void;
  _flush?(done: TransformDone): void;
}

/** The methods that return the stream itself. */
type Chaining = "destroy" | "end" | "pause" | "resume" | "setDefaultEncoding" | "setEncoding" | "unpipe";

/**
 * What `finished`, `pipeline` and their kin accept: ours, one from an older package, or a request or response of
 * node:http. Anything but `on` may be missing.
 */
export type AnyStream = EventEmitter &
  Partial<Omit<Duplex, keyof EventEmitter | Chaining>> & {
    destroy?(error?: Error | null): unknown;
    end?(): unknown;
    pause?(): unknown;
    resume?(): unknown;
    readableErrored?: Error | null;
    writableErrored?: Error | null;
    readableAborted?: boolean;
    aborted?: boolean;
    req?: AnyStream;
    socket?: unknown;
    setHeader?: unknown;
    abort?(): void;
    close?(): void;
    _closed?: boolean;
    _consuming?: boolean;
    _dumped?: boolean;
  };
