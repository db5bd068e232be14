// Readable.fromWeb(), Writable.fromWeb() and Duplex.fromWeb().
//
// Callbacks go through a tick. One that throws is then an uncaught exception, as with any other stream, and not the
// rejection of a promise that no one holds.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateBoolean, validateObject } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { ReadableStream, WritableStream } from "../../web/streams.ts";
import { destroy } from "./destroy.ts";
import { Duplex } from "./duplex.ts";
import defer * as errors from "./errors.ts";
import { Readable } from "./readable.ts";
import type * as types from "./types.ts";
import { Writable } from "./writable.ts";

/** One side of a stream, over a reader or a writer. */
interface Side<Stream> {
  methods: types.StreamOptions;
  /** Called once the stream exists. */
  attach(stream: Stream): void;
  /** Cancels or aborts the web stream. Undefined if it is over already. */
  release(error: Error | null): Promise<void> | undefined;
}

function readingSide(source: ReadableStream): Side<types.Readable> {
  const reader = source.getReader();
  let isOver = false;

  function read(this: types.Readable): void {
    reader.read().then(
      ({ done, value }) => this.push(done ? null : value),
      (error) => destroy(this, error),
    );
  }

  function attach(stream: types.Readable): void {
    function onClosed(): void {
      isOver = true;
    }
    reader.closed.then(onClosed, (error) => {
      onClosed();
      destroy(stream, error);
    });
  }

  return { methods: { read }, attach, release: (error) => (isOver ? undefined : reader.cancel(error)) };
}

function writingSide(sink: WritableStream): Side<types.Writable> {
  const writer = sink.getWriter();
  let isOver = false;

  function callBack(work: Promise<unknown>, done: types.Done): void {
    work.then(
      () => nextTick(done),
      (error) => nextTick(done, error),
    );
  }

  async function writeAll(writes: { chunk: unknown }[]): Promise<void> {
    await writer.ready;
    await Promise.all(writes.map(({ chunk }) => writer.write(chunk)));
  }

  function writev(writes: { chunk: unknown }[], done: types.Done): void {
    callBack(writeAll(writes), done);
  }

  function final(done: types.Done): void {
    if (!isOver) callBack(writer.close(), done);
  }

  function attach(stream: types.Writable): void {
    function onClosed(error: unknown): void {
      isOver = true;
      if (error || !stream.writableEnded) destroy(stream, error || errors.prematureClose());
    }
    writer.closed.then(onClosed, onClosed);
  }

  function release(error: Error | null): Promise<void> | undefined {
    if (isOver) return undefined;
    return error ? writer.abort(error) : writer.close();
  }

  return { methods: { writev, final }, attach, release };
}

function streamOver<Stream>(
  Class: types.StreamClass<Stream>,
  sides: Side<Stream>[],
  options: types.StreamOptions,
): Stream {
  function destroySides(error: Error | null, done: types.Done): void {
    const releases = sides.map((side) => side.release(error));
    if (releases.every((release) => release === undefined)) done(error);
    else Promise.allSettled(releases).then(() => nextTick(done, error));
  }
  const stream = new Class(Object.assign({ ...options, destroy: destroySides }, ...sides.map((side) => side.methods)));
  for (const side of sides) side.attach(stream);
  return stream;
}

function checkedOptions(options: types.StreamOptions): types.StreamOptions {
  validateObject(options, "options");
  const { highWaterMark, encoding, signal, objectMode = false, decodeStrings = true } = options;
  validateBoolean(objectMode, "options.objectMode");
  validateBoolean(decodeStrings, "options.decodeStrings");
  return { highWaterMark, encoding, signal, objectMode, decodeStrings };
}

function requireReadable(value: unknown, name: string): asserts value is ReadableStream {
  if (!(value instanceof ReadableStream)) throw invalidArgType(name, "an instance of ReadableStream", value);
}

function requireWritable(value: unknown, name: string): asserts value is WritableStream {
  if (!(value instanceof WritableStream)) throw invalidArgType(name, "an instance of WritableStream", value);
}

export function readableFromWeb(source: unknown, given: types.StreamOptions = {}): types.Readable {
  requireReadable(source, "readableStream");
  const options = checkedOptions(given);
  return streamOver(Readable, [readingSide(source)], options);
}

export function writableFromWeb(sink: unknown, given: types.StreamOptions = {}): types.Writable {
  requireWritable(sink, "writableStream");
  const options = checkedOptions(given);
  return streamOver(Writable, [writingSide(sink)], options);
}

export function duplexFromWeb(pair: unknown, given: types.StreamOptions = {}): types.Duplex {
  validateObject(pair, "pair");
  const { readable, writable } = pair as { readable?: unknown; writable?: unknown };
  requireReadable(readable, "pair.readable");
  requireWritable(writable, "pair.writable");
  const options = { ...checkedOptions(given), allowHalfOpen: given.allowHalfOpen ?? false };
  return streamOver<types.Duplex>(Duplex, [writingSide(writable), readingSide(readable)], options);
}
