// How chunks get from a Readable's source, through its buffer, to its reader.
//
// Scripts can tell in which tick each event comes, so the ticks here are Node's. tests/streams checks them.
import { outOfRange } from "../../core/internal/errors.ts";
import { isInteger } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import defer * as errors from "./errors.ts";
import { fail } from "./lifecycle.ts";
import type { ReadableState } from "./readable-state.ts";
import { isView, viewAsBuffer } from "./state.ts";
import type { Chunk, Duplex, Readable } from "./types.ts";

const LARGEST_READ = 2 ** 30;
const { clz32 } = Math;

function wantsMore(state: ReadableState): boolean {
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

function isBroken(state: ReadableState): boolean {
  return state.destroyed || !!state.errored;
}

function refuse(stream: Readable, error: Error): false {
  fail(stream, error);
  return false;
}

export function push(stream: Readable, given: unknown, givenEncoding: string | undefined): boolean {
  const state = stream._readableState;
  if (given === null) return endInput(stream, state);

  let chunk = given;
  let isDecoded = !!givenEncoding;
  if (!state.objectMode) {
    if (typeof given === "string") {
      const encoding = givenEncoding || state.defaultEncoding;
      isDecoded = encoding === state.encoding;
      if (!isDecoded) chunk = Buffer.from(given, encoding);
    } else if (isView(given)) {
      isDecoded = false;
      chunk = viewAsBuffer(given);
    } else if (given !== undefined) {
      return refuse(stream, errors.invalidChunk(given));
    }
    if (chunk === undefined || (chunk as Chunk).length === 0) return acceptNothing(stream, state);
  }
  if (state.ended) return refuse(stream, errors.pushAfterEnd());
  if (isBroken(state)) return false;

  state.reading = false;
  if (state.decoder && !isDecoded) {
    chunk = state.decoder.write(chunk);
    if (chunk === "" && !state.objectMode) return acceptNothing(stream, state);
  }
  return accept(stream, state, chunk, false);
}

export function unshift(stream: Readable, given: unknown, givenEncoding: string | undefined): boolean {
  const state = stream._readableState;
  if (given === null) return endInput(stream, state);

  let chunk = given;
  if (!state.objectMode) {
    if (typeof given === "string") {
      const encoding = givenEncoding || state.defaultEncoding;
      if (encoding !== state.encoding) {
        const bytes = Buffer.from(given, encoding);
        chunk = state.encoding ? bytes.toString(state.encoding) : bytes;
      }
    } else if (isView(given)) {
      chunk = viewAsBuffer(given);
    } else if (given !== undefined) {
      return refuse(stream, errors.invalidChunk(given));
    }
    if (chunk === undefined || (chunk as Chunk).length === 0) return wantsMore(state);
  }
  if (state.endEmitted) return refuse(stream, errors.unshiftAfterEnd());
  return !isBroken(state) && accept(stream, state, chunk, true);
}

function acceptNothing(stream: Readable, state: ReadableState): boolean {
  state.reading = false;
  fillSoon(stream, state);
  return wantsMore(state);
}

function accept(stream: Readable, state: ReadableState, chunk: unknown, isPutBack: boolean): boolean {
  if (state.flowing && state.dataListening && state.length === 0 && !state.sync) {
    state.awaitDrainWriters = null;
    state.dataEmitted = true;
    stream.emit("data", chunk);
  } else {
    if (isPutBack) state.prepend(chunk);
    else state.append(chunk);
    if (state.needReadable) announceSoon(stream, state);
  }
  fillSoon(stream, state);
  return wantsMore(state);
}

function endInput(stream: Readable, state: ReadableState): false {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) state.append(rest);
  state.ended = true;
  if (!state.sync) {
    state.needReadable = false;
    state.emittedReadable = true;
    announce(stream);
  } else if (state.flowing || state.needReadable || stream.listenerCount("readable") > 0) {
    announceSoon(stream, state);
  } else {
    state.isEndUnannounced = true;
  }
  return false;
}

/** Queues a `readable` event, unless the last has not been answered by a read. */
export function announceSoon(stream: Readable, state: ReadableState): void {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(announce, stream);
}

function announce(stream: Readable): void {
  const state = stream._readableState;
  if (!isBroken(state) && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream);
}

export function flow(stream: Readable): void {
  const state = stream._readableState;
  while (state.flowing && stream.read() !== null);
}

/** Reads ahead, up to the high-water mark. */
export function fillSoon(stream: Readable, state: ReadableState): void {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  nextTick(fill, stream);
}

function fill(stream: Readable): void {
  const state = stream._readableState;
  while (!state.ended && !state.reading) {
    const { length } = state;
    if (length >= state.highWaterMark && !(state.flowing && length === 0)) break;
    stream.read(0);
    if (state.length === length) break;
  }
  state.readingMore = false;
}

/** Once `_construct` is done. */
export function beginReading(stream: Readable): void {
  const state = stream._readableState;
  if (state.needReadable) fillSoon(stream, state);
}

/** The next power of two, so that slowly growing reads do not move the mark each time. */
function markFor(size: number): number {
  if (size > LARGEST_READ) throw outOfRange("size", "<= 1GiB", size);
  return 2 ** (32 - clz32(size - 1));
}

function askSource(stream: Readable, state: ReadableState): void {
  state.reading = true;
  state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error as Error);
  }
  state.sync = false;
}

export function read(stream: Readable, size: unknown): unknown {
  const state = stream._readableState;
  let wanted = Number.NaN;
  if (size !== undefined) wanted = isInteger(size) ? (size as number) : Number.parseInt(size as string, 10);
  if (wanted > state.highWaterMark) state.highWaterMark = markFor(wanted);

  if (wanted !== 0) {
    state.emittedReadable = false;
    state.isEndUnannounced = false;
  } else if (state.needReadable && !wantsMore(state)) {
    if (state.length === 0) endSoon(stream, state);
    else announceSoon(stream, state);
    return null;
  }

  let amount = state.available(wanted);
  if (amount === 0 && state.ended) {
    if (state.length === 0) endSoon(stream, state);
    return null;
  }

  const runsLow = state.needReadable || state.length === 0 || state.length - amount < state.highWaterMark;
  if (runsLow && !state.reading && !state.ended && state.constructed && !isBroken(state)) {
    askSource(stream, state);
    if (!state.reading) amount = state.available(wanted);
  }

  const chunk = amount > 0 ? state.take(amount) : null;
  if (chunk === null) {
    amount = 0;
    if (state.length <= state.highWaterMark) state.needReadable = true;
  } else {
    state.awaitDrainWriters = null;
  }
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (wanted !== amount) endSoon(stream, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    stream.emit("data", chunk);
  }
  return chunk;
}

function endSoon(stream: Readable, state: ReadableState): void {
  if (state.endEmitted) return;
  state.ended = true;
  nextTick(emitEnd, stream);
}

function emitEnd(stream: Duplex): void {
  const state = stream._readableState;
  // A chunk may have been put back since this was queued.
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit("end");

  const writing = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) {
    nextTick(endWritingToo, stream);
  } else if (state.autoDestroy) {
    if (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false))) stream.destroy();
  }
}

function endWritingToo(stream: Duplex): void {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}
