// stream.compose(): a pipeline that is one Duplex from outside.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateObject } from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { ReadableStream, WritableStream } from "../../web/streams.ts";
import { destroy } from "./destroy.ts";
import { duplexFrom } from "./duplex-from.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import { Junction } from "./join.ts";
import { startPipeline } from "./pipeline.ts";
import defer * as signals from "./signal.ts";
import {
  isNodeStream,
  isReadable,
  isWebPair,
  isWebReadable,
  isWebStream,
  isWebWritable,
  isWritable,
} from "./status.ts";
import type { AnyStream, Duplex, Readable, Writable } from "./types.ts";

function canRead(stage: unknown): boolean {
  return !!isReadable(stage) || isWebReadable(stage) || isWebPair(stage);
}

function canWrite(stage: unknown): boolean {
  return !!isWritable(stage) || isWebWritable(stage) || isWebPair(stage);
}

/** The two ends must be streams. A function between them is the pipeline's business. */
function checkedStages(given: unknown[]): unknown[] {
  const last = given.length - 1;
  return given.map((original, index) => {
    const isEnd = index === 0 || index === last;
    const stage = isEnd && typeof original === "function" ? duplexFrom(original, "body") : original;
    if (!isNodeStream(stage) && !isWebStream(stage)) return stage;
    if (index < last && !canRead(stage)) throw invalidArgValue(`streams[${index}]`, original, "must be readable");
    if (index > 0 && !canWrite(stage)) throw invalidArgValue(`streams[${index}]`, original, "must be writable");
    return stage;
  });
}

function writeToWeb(duplex: Duplex, sink: WritableStream, junction: Junction): void {
  const writer = sink.getWriter();
  // A failure reaches the Duplex through the pipeline.
  const ignore = () => {};
  duplex._write = (chunk, _encoding, done) => {
    writer.ready.then(() => {
      writer.write(chunk).catch(ignore);
      done();
    }, done);
  };
  duplex._final = (done) => {
    writer.ready.then(() => {
      writer.close().catch(ignore);
      junction.final.hold(done);
    }, done);
  };
}

function readFromWeb(duplex: Duplex, source: ReadableStream): void {
  const reader = source.getReader();
  duplex._read = () => {
    reader.read().then(
      ({ done, value }) => duplex.push(done ? null : value),
      (error) => duplex.destroy(error),
    );
  };
}

/** The last stream flows, so that what it made before an error is not left in its buffer. */
function readFromStream(duplex: Duplex, source: Readable): void {
  duplex._read = () => source.resume();
  source.on("data", (chunk) => {
    if (!duplex.push(chunk)) source.pause();
  });
  source.on("end", () => duplex.push(null));
}

export function compose(given: unknown[]): Duplex {
  if (given.length === 0) throw errors.missingArgument("streams");
  if (given.length === 1) return duplexFrom(given[0], "body");
  const stages = checkedStages(given);
  const head = stages[0];
  const tail = startPipeline(stages, (error) => {
    junction.isOver = true;
    if (junction.close.answer(error as Error)) return;
    if (error || (!readable && !writable)) duplex.destroy(error as Error);
  });

  const writable = canWrite(head);
  const readable = canRead(tail);
  const options = {
    writable,
    readable,
    writableObjectMode: !!(head as AnyStream)?.writableObjectMode,
    readableObjectMode: !!(tail as AnyStream)?.readableObjectMode,
  };
  const junction = new Junction(options, (error, done) => {
    if (isNodeStream(tail)) destroy(tail, error);
    if (junction.isOver) done(error);
    else junction.close.hold(done);
  });
  const { duplex } = junction;

  if (writable) {
    if (isNodeStream(head)) junction.writeTo(head as Writable);
    else writeToWeb(duplex, isWebPair(head) ? head.writable : (head as WritableStream), junction);
    watch(isWebPair(tail) ? tail.readable : tail, {}, () => junction.final.answer());
  }
  if (readable) {
    if (isNodeStream(tail)) readFromStream(duplex, tail as Readable);
    else readFromWeb(duplex, isWebPair(tail) ? tail.readable : (tail as ReadableStream));
  }
  return duplex;
}

/** readable.compose() */
export function composeWith(source: Readable, next: unknown, options: unknown): Duplex {
  if (options !== undefined && options !== null) validateObject(options, "options");
  const signal = (options as { signal?: SignalLike } | undefined)?.signal ?? undefined;
  validateAbortSignal(signal, "options.signal");
  const composed = compose([source, next]);
  return signal ? signals.addAbortSignal(signal, composed) : composed;
}
