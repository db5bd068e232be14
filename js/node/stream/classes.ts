// node:stream's classes, with types for the parts that sockets and the standard streams rely on.
import type { EventEmitter } from "../../core/events/emitter.ts";
import streams from "../stream.ts";

export type Done = (error?: Error | null) => void;
export type Chunk = string | Uint8Array;
export interface BufferedChunk {
  chunk: Chunk;
  encoding: string;
}

interface Stream extends EventEmitter {
  destroyed: boolean;
  destroy(error?: Error | null): this;
  /** Makes a destroyed stream usable again. */
  _undestroy(): void;
}

export interface Readable extends Stream {
  _readableState: { reading: boolean };
  readable: boolean;
  readableFlowing: boolean | null;
  push(chunk: Uint8Array | null): boolean;
  read(size?: number): unknown;
  isPaused(): boolean;
}

export interface Writable extends Stream {
  _writableState: { errorEmitted: boolean };
  writable: boolean;
  writableEnded: boolean;
  writableFinished: boolean;
  writableLength: number;
  writableBuffer: BufferedChunk[] | undefined;
  write(chunk: Chunk, encoding?: string | Done, done?: Done): boolean;
  end(): this;
}

export type Duplex = Readable & Writable & { allowHalfOpen: boolean };

interface StreamClass<Instance> {
  new (options?: object): Instance;
  (this: Instance, options?: object): void;
  prototype: Instance;
}

export const Readable: StreamClass<Readable> = streams.Readable;
export const Writable: StreamClass<Writable> = streams.Writable;
export const Duplex: StreamClass<Duplex> = streams.Duplex;

export function defaultHighWaterMark(): number {
  return streams.getDefaultHighWaterMark(false);
}
