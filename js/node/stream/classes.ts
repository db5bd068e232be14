// node:stream's classes, with types for the parts that sockets and the standard streams rely on.
import type { EventEmitter } from "../../core/events/emitter.ts";
import streams from "../stream.ts";

export type Done = (error?: Error | null) => void;
export type Chunk = string | Uint8Array;
export interface BufferedChunk {
  chunk: Chunk;
  encoding: string;
}

export interface Stream extends EventEmitter {
  pipe<Destination extends EventEmitter>(destination: Destination, options?: { end?: boolean }): Destination;
}

interface Destroyable extends Stream {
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
  _readableState: { reading: boolean; ended: boolean; endEmitted: boolean; readingMore: boolean; length: number };
  readable: boolean;
  readableFlowing: boolean | null;
  readonly readableEnded: boolean;
  readonly readableDidRead: boolean;
  readonly readableLength: number;
  readonly readableHighWaterMark: number;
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
  _writableState: { errorEmitted: boolean; needDrain: boolean; corked: number; length: number };
  writable: boolean;
  readonly writableEnded: boolean;
  readonly writableFinished: boolean;
  readonly writableNeedDrain: boolean;
  readonly writableCorked: number;
  readonly writableLength: number;
  readonly writableHighWaterMark: number;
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
  allowHalfOpen: boolean;
}

export type TransformDone = (error?: Error | null, chunk?: unknown) => void;

export interface Transform extends Duplex {
  _transform(chunk: unknown, encoding: string, done: TransformDone): void;
  _flush?(done: TransformDone): void;
}

interface StreamClass<Instance> {
  new (options?: object): Instance;
  (this: Instance, options?: object): void;
  prototype: Instance;
}

export const Readable: StreamClass<Readable> = streams.Readable;
export const Writable: StreamClass<Writable> = streams.Writable;
export const Duplex: StreamClass<Duplex> = streams.Duplex;
export const Transform: StreamClass<Transform> = streams.Transform;
export const PassThrough: StreamClass<Transform> = streams.PassThrough;
export const Stream: StreamClass<Stream> = streams.Stream;

/** Returns a function that stops listening. */
export const finished: (stream: object, options: object | Done, done?: Done) => () => void = streams.finished;
export const pipeline: (...stagesThenCallback: unknown[]) => unknown = streams.pipeline;

export function defaultHighWaterMark(): number {
  return streams.getDefaultHighWaterMark(false);
}
