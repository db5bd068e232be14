// write() and end() of an outgoing message: checks a body, frames it, and reports when it has all gone.
import { invalidArgType } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { isUint8Array } from "../../core/values/types.ts";
import { Buffer } from "../buffer/buffer.ts";
import type { Chunk, Done } from "../stream/classes.ts";
import defer * as streamErrors from "../stream/errors.ts";
import defer * as errors from "./errors.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { PROGRESS } from "./progress.ts";

type Encoding = string | null | undefined;

function validateChunk(chunk: unknown): asserts chunk is Chunk {
  if (typeof chunk === "string" || isUint8Array(chunk)) return;
  if (chunk === null) throw streamErrors.nullChunk();
  throw invalidArgType("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
}

function sizeOf(chunk: Chunk, encoding: Encoding): number {
  return typeof chunk === "string" ? Buffer.byteLength(chunk, encoding ?? undefined) : chunk.byteLength;
}

function refuseLateWrite(message: OutgoingMessage, callback: Done | undefined): void {
  const error = message.finished ? streamErrors.writeAfterEnd() : streamErrors.destroyed("write");
  nextTick(() => {
    callback?.(error);
    if (!message.destroyed) message.emit("error", error);
  });
}

/** Under `strictContentLength`, throws unless `size` more bytes keep to the length that was promised. */
function countBody(message: OutgoingMessage, size: number, isLast: boolean): void {
  const total = message[PROGRESS].bodyBytes + size;
  const promised = message._contentLength;
  const isFramedByLength = !message._removedContLen && !message.chunkedEncoding && message._hasBody;
  if (promised !== null && isFramedByLength && !message.hasHeader("transfer-encoding")) {
    if (isLast ? total !== promised : total > promised) throw errors.lengthMismatch(total, promised);
  }
  message[PROGRESS].bodyBytes = total;
}

/** Settles the head, and returns whether the chunk is to be sent. */
function prepare(message: OutgoingMessage, chunk: Chunk, encoding: Encoding, isLast: boolean): boolean {
  if (message.strictContentLength) countBody(message, sizeOf(chunk, encoding), isLast);
  if (!message._header) {
    if (isLast) message._contentLength = sizeOf(chunk, encoding);
    message._implicitHeader();
  }
  if (!message._hasBody && message[PROGRESS].rejectsBody) throw errors.bodyNotAllowed();
  return message._hasBody;
}

function holdChunk(message: OutgoingMessage, data: Chunk, encoding: Encoding, callback?: Done): void {
  if (typeof data === "string" && encoding && !Buffer.isEncoding(encoding)) {
    throw streamErrors.unknownEncoding(encoding);
  }
  const progress = message[PROGRESS];
  progress.held ??= [];
  progress.held.push({ data, encoding, callback });
  progress.heldBytes += sizeOf(data, encoding);
}

/** Sends what is held as one chunk. Returns whether there is room for more. */
export function releaseChunk(message: OutgoingMessage): boolean {
  const progress = message[PROGRESS];
  const { held, heldBytes } = progress;
  if (held === undefined) return true;
  progress.held = undefined;
  progress.heldBytes = 0;
  const report: Done = (error) => {
    for (const { callback } of held) callback?.(error);
  };
  if (message.destroyed || message.socket?.destroyed) {
    nextTick(report, progress.errored ?? message.socket?.errored ?? streamErrors.destroyed("write"));
    return false;
  }
  // An empty chunk would end the body.
  if (heldBytes === 0) return message._send("", "latin1", report);
  message._send(`${heldBytes.toString(16)}\r\n`, "latin1");
  for (const { data, encoding } of held) message._send(data, encoding);
  return message._send("\r\n", "latin1", report);
}

function uncorkIfCorked(message: OutgoingMessage): void {
  if (message[PROGRESS].corks > 0) message.uncork();
}

export function writeBody(message: OutgoingMessage, chunk: unknown, encoding: Encoding, callback?: Done): boolean {
  validateChunk(chunk);
  if (message.finished || message.destroyed) {
    refuseLateWrite(message, callback);
    return false;
  }
  if (!prepare(message, chunk, encoding, false)) {
    if (callback) nextTick(callback);
    return true;
  }
  // All that is written before the next tick goes out together.
  if (message.socket && !message.socket.writableCorked) {
    message.cork();
    nextTick(uncorkIfCorked, message);
  }
  if (!message.chunkedEncoding) return message._send(chunk, encoding, callback);
  holdChunk(message, chunk, encoding, callback);
  if (message[PROGRESS].corks === 0) return releaseChunk(message);
  return message.writableLength < message.writableHighWaterMark;
}

function conclude(message: OutgoingMessage, writeError: Error | null | undefined): void {
  const { socket, [PROGRESS]: progress } = message;
  let outcome = writeError ?? progress.errored ?? socket?.errored ?? null;
  if (socket?._hadError) outcome ??= streamErrors.destroyed("end");
  progress.outcome = outcome;
  const callbacks = progress.endCallbacks;
  progress.endCallbacks = undefined;
  if (callbacks !== undefined) for (const callback of callbacks) callback(outcome);
  if (outcome === null) message.emit("finish");
}

function callWhenConcluded(message: OutgoingMessage, callback: Done): void {
  const progress = message[PROGRESS];
  if (progress.outcome === undefined) progress.endCallbacks = [...(progress.endCallbacks ?? []), callback];
  else if (progress.outcome === null) callback(streamErrors.alreadyFinished());
  else nextTick(callback, progress.outcome);
}

/** Gives the last of the body, if there is any to send. */
function prepareEnd(message: OutgoingMessage, chunk: unknown, encoding: Encoding): Chunk | undefined {
  let last: Chunk | undefined;
  if (chunk) {
    validateChunk(chunk);
    if (!message.destroyed && prepare(message, chunk, encoding, true)) last = chunk;
  } else if (!message._header) {
    message._contentLength = 0;
    message._implicitHeader();
  }
  if (message.strictContentLength) countBody(message, 0, true);
  return last;
}

export function endBody(message: OutgoingMessage, chunk: unknown, encoding: Encoding, callback?: Done): void {
  if (message.finished) {
    if (!chunk) {
      if (callback) callWhenConcluded(message, callback);
    } else if (!message.destroyed) {
      refuseLateWrite(message, callback);
    }
    return;
  }
  const last = prepareEnd(message, chunk, encoding);
  const isChunked = message.chunkedEncoding && message._hasBody;
  if (isChunked && last !== undefined) holdChunk(message, last, encoding);
  if (callback) callWhenConcluded(message, callback);

  const { socket } = message;
  const done: Done = (error) => conclude(message, error);
  if (isChunked) {
    socket?.cork();
    releaseChunk(message);
    message._send(`0\r\n${message._trailer}\r\n`, "latin1", done);
  } else if (last !== undefined) {
    message._send(last, encoding, done);
  } else if (!message._headerSent || message.writableLength > 0) {
    message._send("", "latin1", done);
  } else {
    nextTick(done);
  }

  message[PROGRESS].corks = 0;
  for (let corks = socket?.writableCorked ?? 0; corks > 0; corks--) socket?.uncork();
  message.finished = true;
  if (message.outputData.length === 0 && socket?._httpMessage === message) message._finish();
}
