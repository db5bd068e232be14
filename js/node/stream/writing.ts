// How chunks get from write(), through the queue, to a Writable's `_write`, and how end() comes to `finish`.
//
// Scripts can tell in which tick each callback comes, so the ticks here are Node's. tests/streams checks them.
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import defer * as errors from "./errors.ts";
import { fail, recordError } from "./lifecycle.ts";
import { checkedEncoding, isView, viewAsBuffer } from "./state.ts";
import type { Chunk, Done, Writable } from "./types.ts";
import { noCallback, type QueuedWrite, type WritableState } from "./writable-state.ts";

type Failure = Error | null | undefined;

/** The queue gives back the places of writes that are done this many at a time. */
const MOST_SPENT_PLACES = 256;

/** Whether the writer may go on, or the error that the chunk was refused with. */
export function write(stream: Writable, given: unknown, givenEncoding: unknown, callback: Done): boolean | Error {
  const state = stream._writableState;
  if (given === null) throw errors.nullChunk();
  let chunk = given as Chunk;
  let encoding = givenEncoding as string;
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== "buffer" || typeof given === "string") checkedEncoding(encoding);
    if (typeof given !== "string") {
      if (!isView(given)) throw errors.invalidChunk(given);
      chunk = viewAsBuffer(given);
      encoding = "buffer";
    } else if (state.decodeStrings) {
      chunk = Buffer.from(given, encoding);
      encoding = "buffer";
    }
  }

  if (state.ending || state.destroyed) {
    const error = state.ending ? errors.writeAfterEnd() : errors.destroyed("write");
    nextTick(callback, error);
    fail(stream, error, true);
    return error;
  }

  const size = state.sizeOf(chunk);
  state.length += size;
  state.pendingcb++;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed) {
    state.buffered[state.buffered.length] = { chunk, encoding, callback };
  } else {
    beginWrite(state, size, callback);
    stream._write(chunk, encoding, state.onwrite);
    state.sync = false;
  }
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  if (!hasRoom) state.needDrain = true;
  return hasRoom && !state.destroyed && !state.errored;
}

function beginWrite(state: WritableState, size: number, callback: Done): void {
  state.writelen = size;
  state.writecb = callback;
  state.writing = true;
  state.sync = true;
}

/** `_write` or `_writev` has called back. */
export function onWritten(stream: Writable, error: Failure): void {
  const state = stream._writableState;
  if (!state.writing) {
    fail(stream, errors.calledTwice());
    return;
  }
  const { sync, writecb: callback } = state;
  state.writing = false;
  state.writecb = noCallback;
  state.length -= state.writelen;
  state.writelen = 0;

  if (error) {
    recordError(stream, error);
    if (sync) nextTick(reportFailedWrite, stream, callback, error);
    else reportFailedWrite(stream, callback, error);
    return;
  }
  if (state.buffered.length > 0) writeQueued(stream, state);
  if (sync) reportWritesSoon(stream, state, callback);
  else reportWrites(stream, callback, 1);
}

/** A write that was done at once calls back in a tick. As in Node, bytes that nothing waits for need none. */
function reportWritesSoon(stream: Writable, state: WritableState, callback: Done): void {
  if (callback === noCallback) {
    const isAwaited = (state.needDrain && state.length === 0) || state.objectMode;
    if (isAwaited && !state.afterWritePending) {
      state.afterWritePending = true;
      nextTick(reportWrites, stream, callback, 1);
    } else {
      state.pendingcb--;
      if (state.ending) finishIfDone(stream, state);
    }
  } else if (state.afterWriteTickInfo?.callback === callback) {
    state.afterWriteTickInfo.count++;
  } else {
    const run = { callback, count: 1 };
    state.afterWriteTickInfo = run;
    state.afterWritePending = true;
    nextTick(() => {
      state.afterWriteTickInfo = null;
      reportWrites(stream, callback, run.count);
    });
  }
}

function reportWrites(stream: Writable, callback: Done, count: number): void {
  const state = stream._writableState;
  state.afterWritePending = false;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  for (let left = count; left > 0; left--) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) abandonQueue(state);
  if (state.ending) finishIfDone(stream, state);
}

function reportFailedWrite(stream: Writable, callback: Done, error: Error): void {
  const state = stream._writableState;
  state.pendingcb--;
  callback(error);
  abandonQueue(state);
  fail(stream, error);
}

/** Fails the callbacks of all that is queued, and of end(). A write in progress calls back first. */
export function abandonQueue(state: WritableState): void {
  if (state.writing) return;
  for (let index = state.bufferedIndex; index < state.buffered.length; index++) {
    const { chunk, callback } = state.buffered[index] as QueuedWrite;
    state.length -= state.sizeOf(chunk);
    if (callback !== noCallback) callback(state.errored ?? errors.destroyed("write"));
  }
  if (state.endCallbacks !== undefined) callEndCallbacks(state, state.errored ?? errors.destroyed("end"));
  state.clearBuffer();
}

export function writeQueued(stream: Writable, state: WritableState): void {
  if (state.corked > 0 || state.bufferProcessing || state.destroyed || !state.constructed) return;
  const count = state.bufferedRequestCount;
  if (count === 0) return;
  state.bufferProcessing = true;
  if (count > 1 && stream._writev) writeTogether(stream, state);
  else writeInTurn(stream, state);
  state.bufferProcessing = false;
}

function writeTogether(stream: Writable, state: WritableState): void {
  const writes: QueuedWrite[] & { allBuffers?: boolean } = state.getBuffer();
  const callbacks: Done[] = [];
  writes.allBuffers = true;
  for (let index = 0; index < writes.length; index++) {
    const { encoding, callback } = writes[index];
    if (encoding !== "buffer") writes.allBuffers = false;
    if (callback !== noCallback) callbacks[callbacks.length] = callback;
  }
  function callAll(error: Failure): void {
    for (let index = 0; index < callbacks.length; index++) callbacks[index](error);
  }
  state.pendingcb -= writes.length - 1;
  beginWrite(state, state.length, callbacks.length === 0 ? noCallback : callAll);
  stream._writev?.(writes, state.onwrite);
  state.sync = false;
  state.clearBuffer();
}

/** Goes on for as long as each write is done at once. */
function writeInTurn(stream: Writable, state: WritableState): void {
  const queue = state.buffered;
  do {
    const { chunk, encoding, callback } = queue[state.bufferedIndex] as QueuedWrite;
    queue[state.bufferedIndex++] = null;
    beginWrite(state, state.sizeOf(chunk), callback);
    if (state.destroyed) state.onwrite(errors.destroyed("write"));
    else stream._write(chunk, encoding, state.onwrite);
    state.sync = false;
  } while (state.bufferedIndex < queue.length && !state.writing && queue === state.buffered);

  if (state.bufferedRequestCount === 0) {
    state.clearBuffer();
  } else if (state.bufferedIndex > MOST_SPENT_PLACES && state.bufferedIndex * 2 > queue.length) {
    state.buffered = state.getBuffer();
    state.bufferedIndex = 0;
  }
}

/** Once `_construct` is done. */
export function beginWriting(stream: Writable): void {
  const state = stream._writableState;
  if (!state.writing) writeQueued(stream, state);
  if (state.ending) finishIfDone(stream, state, true);
}

export function end(stream: Writable, chunk: unknown, encoding: unknown, callback: unknown): void {
  const state = stream._writableState;
  const written = chunk === null || chunk === undefined || write(stream, chunk, encoding, noCallback);
  if (state.corked > 0) {
    state.corked = 1;
    stream.uncork();
  }
  const isFirstEnd = typeof written === "boolean" && !state.ending && !state.errored;
  if (isFirstEnd) {
    state.ending = true;
    finishIfDone(stream, state);
    state.ended = true;
  }
  if (typeof callback !== "function") return;

  if (typeof written !== "boolean") nextTick(callback, written);
  else if (state.finished && !isFirstEnd) nextTick(callback, errors.alreadyFinished());
  else if (state.destroyed && !isFirstEnd) nextTick(callback, errors.destroyed("end"));
  else if (state.errored) nextTick(callback, state.errored);
  else state.endCallbacks = [...(state.endCallbacks ?? []), callback as Done];
}

function callEndCallbacks(state: WritableState, error: Error | null): void {
  const callbacks = state.endCallbacks;
  if (callbacks === undefined) return;
  state.endCallbacks = undefined;
  for (let index = 0; index < callbacks.length; index++) callbacks[index](error);
}

function isAllWritten(state: WritableState): boolean {
  if (!state.ending || state.finished || !state.constructed) return false;
  if (state.destroyed || state.errored || state.errorEmitted || state.closeEmitted) return false;
  return !state.writing && state.length === 0 && state.buffered.length === 0;
}

function finishIfDone(stream: Writable, state: WritableState, mayFinishNow = false): void {
  if (!isAllWritten(state)) return;
  if (!state.finalCalled && !state.prefinished) callFinal(stream, state);
  if (state.pendingcb !== 0) return;
  state.pendingcb++;
  if (mayFinishNow) finishUnlessStopped(stream);
  else nextTick(finishUnlessStopped, stream);
}

function callFinal(stream: Writable, state: WritableState): void {
  state.finalCalled = true;
  if (typeof stream._final !== "function") {
    state.prefinished = true;
    stream.emit("prefinish");
    return;
  }
  state.sync = true;
  state.pendingcb++;
  try {
    stream._final((error) => onFinal(stream, state, error));
  } catch (error) {
    onFinal(stream, state, error as Error);
  }
  state.sync = false;
}

function onFinal(stream: Writable, state: WritableState, error: Failure): void {
  if (state.prefinished) {
    fail(stream, error ?? errors.calledTwice());
    return;
  }
  state.pendingcb--;
  if (error) {
    callEndCallbacks(state, error);
    fail(stream, error, state.sync);
  } else if (isAllWritten(state)) {
    state.prefinished = true;
    stream.emit("prefinish");
    state.pendingcb++;
    nextTick(finish, stream);
  }
}

function finishUnlessStopped(stream: Writable): void {
  if (isAllWritten(stream._writableState)) finish(stream);
  else stream._writableState.pendingcb--;
}

function finish(stream: Writable): void {
  const { _writableState: state, _readableState: reading } = stream;
  state.pendingcb--;
  state.finished = true;
  callEndCallbacks(state, null);
  stream.emit("finish");
  if (!state.autoDestroy) return;
  if (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false))) stream.destroy();
}
