// What other built-ins need of node:stream.
import { Stream as StreamClass } from "./base.ts";
import { Duplex as DuplexClass } from "./duplex.ts";
import defer * as finishing from "./finished.ts";
import defer * as pipelines from "./pipeline.ts";
import { Readable as ReadableClass } from "./readable.ts";
import { getDefaultHighWaterMark } from "./state.ts";
import { PassThrough, Transform as TransformClass } from "./transform.ts";
import type * as types from "./types.ts";
import { Writable as WritableClass } from "./writable.ts";

export type { BufferedChunk, Chunk, Done, TransformDone } from "./types.ts";

export type Stream = types.Stream;
export type Readable = types.Readable;
export type Writable = types.Writable;
export type Duplex = types.Duplex;
export type Transform = types.Transform;

export const Stream = StreamClass;
export const Readable = ReadableClass;
export const Writable = WritableClass;
export const Duplex = DuplexClass;
export const Transform = TransformClass;
export { PassThrough };

/** Returns a function that stops listening. */
export function finished(stream: object, options: object | types.Done, done?: types.Done): () => void {
  return finishing.finished(stream, options, done);
}

export function pipeline(...stagesThenCallback: unknown[]): unknown {
  return pipelines.pipeline(stagesThenCallback);
}

export function defaultHighWaterMark(): number {
  return getDefaultHighWaterMark(false);
}
