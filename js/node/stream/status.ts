// What kind of stream a value is, and how far it has got. Streams of older packages are judged by what they do have,
// and null means that there is no telling.
import type { ReadableStream, TransformStream, WritableStream } from "../../web/streams.ts";
import type { AnyStream } from "./types.ts";

type Loose = AnyStream | null | undefined;

function has(value: unknown, method: PropertyKey): boolean {
  return typeof (value as Record<PropertyKey, unknown> | null | undefined)?.[method] === "function";
}

export function isNodeStream(value: unknown): value is AnyStream {
  const stream = value as Loose;
  if (stream?._readableState || stream?._writableState) return true;
  return has(value, "on") && (has(value, "write") || has(value, "pipe"));
}

/** A Writable has a pipe() too, which only fails. */
export function hasReadableSide(value: unknown): boolean {
  const stream = value as AnyStream;
  if (!has(stream, "pipe") || !has(stream, "on")) return false;
  return !stream._writableState || (!!stream._readableState && stream._readableState.readable !== false);
}

export function hasWritableSide(value: unknown): boolean {
  const stream = value as AnyStream;
  if (!has(stream, "write") || !has(stream, "on")) return false;
  return !stream._readableState || stream._writableState?.writable !== false;
}

export function isDuplex(value: unknown): boolean {
  return has(value, "pipe") && !!(value as AnyStream)._readableState && has(value, "on") && has(value, "write");
}

export function isWebReadable(value: unknown): value is ReadableStream {
  return has(value, "getReader") && has(value, "pipeThrough") && has(value, "cancel") && !isNodeStream(value);
}

export function isWebWritable(value: unknown): value is WritableStream {
  return has(value, "getWriter") && has(value, "abort") && !isNodeStream(value);
}

export function isWebPair(value: unknown): value is TransformStream {
  const pair = value as Partial<TransformStream> | null | undefined;
  return typeof pair?.readable === "object" && typeof pair.writable === "object" && !isNodeStream(value);
}

export function isWebStream(value: unknown): boolean {
  return isWebReadable(value) || isWebWritable(value) || isWebPair(value);
}

export function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return has(value, Symbol.asyncIterator);
}

export function isIterable(value: unknown): value is AsyncIterable<unknown> | Iterable<unknown> {
  return isAsyncIterable(value) || has(value, Symbol.iterator);
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return has(value, "then");
}

/** A request that a client is making. */
export function isClientRequest(stream: AnyStream): boolean {
  return !!stream.setHeader && has(stream, "abort");
}

/** A request as a server gets it. */
export function isServerRequest(stream: AnyStream): boolean {
  const hasMarks = typeof stream._consuming === "boolean" && typeof stream._dumped === "boolean";
  return hasMarks && (stream.req as { upgradeOrConnect?: unknown } | undefined)?.upgradeOrConnect === undefined;
}

/** A request or response that is being sent. It emits `close`, though it has no state to say so. */
function isOutgoingMessage(stream: AnyStream): boolean {
  return typeof stream._closed === "boolean" && has(stream, "setHeader");
}

export function isDestroyed(stream: unknown): boolean | null {
  if (!isNodeStream(stream)) return null;
  return !!(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed);
}

export function isClosed(stream: AnyStream): boolean {
  if (typeof stream.closed === "boolean") return stream.closed;
  const { _readableState: reading, _writableState: writing } = stream;
  return !!(writing?.closed || reading?.closed || (isOutgoingMessage(stream) && stream._closed));
}

export function willEmitClose(stream: AnyStream): boolean {
  const state = stream._writableState ?? stream._readableState;
  if (!state) return isOutgoingMessage(stream) && !isClientRequest(stream);
  return state.autoDestroy && state.emitClose && state.closed === false;
}

/** All has been read, though `end` may be yet to come. */
export function isAllRead(stream: AnyStream): boolean {
  const state = stream._readableState;
  if (!state || state.errored || !hasReadableSide(stream)) return false;
  return state.endEmitted || (state.ended && state.length === 0);
}

/** All has been written, though `finish` may be yet to come. */
export function isAllWritten(stream: AnyStream): boolean {
  if (!hasWritableSide(stream)) return false;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  return !!state && !state.errored && (state.finished || (state.ended && state.length === 0));
}

export function hasEmittedEnd(stream: AnyStream): boolean {
  const state = stream._readableState;
  return hasReadableSide(stream) && !state?.errored && !!state?.endEmitted;
}

export function errorOf(stream: AnyStream): unknown {
  const writing = stream.writableErrored || stream._writableState?.errored;
  return writing || stream.readableErrored || stream._readableState?.errored;
}

export function isReadable(value: unknown): boolean | null {
  if (isWebReadable(value)) return value._state === "readable";
  const stream = value as AnyStream;
  if (typeof stream?.readable !== "boolean") return null;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasEmittedEnd(stream);
}

export function isWritable(value: unknown): boolean | null {
  if (isWebWritable(value)) return value._state === "writable";
  const stream = value as AnyStream;
  if (typeof stream?.writable !== "boolean") return null;
  const state = stream._writableState;
  const hasEnded = stream.writableEnded === true || (!state?.errored && !!state?.ended);
  return !isDestroyed(stream) && hasWritableSide(stream) && stream.writable && !hasEnded;
}

export function isDisturbed(value: unknown): boolean {
  if (isWebReadable(value)) return value._disturbed;
  return !!((value as Loose)?.readableDidRead || (value as Loose)?.readableAborted);
}

export function isErrored(value: unknown): boolean {
  if (isWebReadable(value) || isWebWritable(value)) return value._state === "errored";
  const stream = value as Loose;
  const state = stream?._readableState ?? stream?._writableState;
  return !!(stream?.readableErrored ?? stream?.writableErrored ?? state?.errorEmitted ?? state?.errored);
}
