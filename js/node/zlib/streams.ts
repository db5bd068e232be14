// zlib's streams. A write takes steps of at most one chunk each, and waits between them if the reader lags.
import { codedError } from "../../core/internal/errors.ts";
import { apply } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { constants } from "../../web/compression/constants.ts";
import { Engine, FORMATS, type Format, type Progress } from "../../web/compression/engine.ts";
import { adoptAsBuffer, newBuffer } from "../buffer/class.ts";
import { addMembers, defineStreamClass } from "../stream/base.ts";
import { finished } from "../stream/finished.ts";
import { Transform } from "../stream/transform.ts";
import type { Done, StreamClass, Transform as TransformStream } from "../stream/types.ts";
import { type Plan, readFlush, readLevel, readOptions, readStrategy } from "./options.ts";
import { Collector, type FormatName } from "./whole.ts";

const PLAN = Symbol("plan");
const NEXT_STEP = Symbol("the step that waits for a read");

/** The members that begin with `_` are Node's own, which packages such as ws, tar and pngjs use. */
export interface ZlibStream extends TransformStream {
  /** The input that has been used. */
  bytesWritten: number;
  /** Null once closed. */
  _handle: Engine | null;
  _chunkSize: number;
  _level: number;
  _strategy: number;
  [PLAN]: Plan;
  [NEXT_STEP]: (() => void) | undefined;
  flush(kind?: unknown, done?: Done): void;
}

/** flush() writes an empty chunk, so that it keeps its place among the writes. This says which flush that stands for. */
const flushes = new WeakMap<Uint8Array, number>();

class Handle extends Engine {
  /** Node's private step, with which pngjs reads. It gives the input and the room that are left. */
  writeSync(
    flush: number,
    input: Uint8Array,
    from: number,
    length: number,
    output: Uint8Array,
    to: number,
    room: number,
  ): number[] {
    this.feed(input.subarray(from, from + length), flush);
    let inputLeft = length;
    let roomLeft = room;
    for (let hasMore = true; hasMore && roomLeft > 0; ) {
      const progress = this.step(roomLeft);
      if (progress.error) throw progress.error;
      output.set(progress.output, to + room - roomLeft);
      inputLeft -= progress.consumed;
      roomLeft -= progress.output.length;
      hasMore = progress.hasMore;
    }
    return [inputLeft, roomLeft];
  }
}

function initialise(stream: ZlibStream, format: Format, options: object | undefined): void {
  const plan = readOptions(format, options);
  const engine = new Handle(format, plan.settings);
  const forBytes = { encoding: undefined, objectMode: false, writableObjectMode: false, decodeStrings: true };
  apply(Transform, stream, [{ ...options, ...forBytes }]);
  stream.bytesWritten = 0;
  stream._handle = engine;
  stream._chunkSize = plan.chunkSize;
  stream._level = plan.settings.level ?? constants.Z_DEFAULT_LEVEL;
  stream._strategy = plan.settings.strategy ?? constants.Z_DEFAULT_STRATEGY;
  stream[PLAN] = plan;
  stream[NEXT_STEP] = undefined;
}

export function release(stream: ZlibStream): void {
  stream._handle?.close();
  stream._handle = null;
}

function engineOf(stream: ZlibStream): Engine {
  if (stream._handle) return stream._handle;
  throw codedError(Error, "ERR_INTERNAL_ASSERTION", "zlib binding closed");
}

function work(stream: ZlibStream, chunk: Uint8Array, flush: number, done: Done): void {
  const engine = stream._handle;
  if (!engine) {
    nextTick(done);
    return;
  }
  const step = (): void => engine.startStep(stream._chunkSize, afterStep);

  function afterStep({ output, consumed, hasMore, error }: Progress): void {
    if (error && !stream.destroyed) {
      // As in Node, the write never calls back. ws would take a flush that did for a message that arrived whole.
      stream.destroy(error);
      return;
    }
    let isWanted = true;
    if (!stream.destroyed) {
      stream.bytesWritten += consumed;
      if (output.length > 0) isWanted = stream.push(adoptAsBuffer(output));
    }
    // A listener may just have destroyed it.
    if (stream.destroyed) done();
    else if (hasMore && isWanted) step();
    else if (hasMore) stream[NEXT_STEP] = step;
    else {
      if (engine?.hasLeftovers) stream.push(null);
      done();
    }
  }
  engine.feed(chunk, flush);
  step();
}

const ZlibBase = defineStreamClass<ZlibStream>("ZlibBase", Transform, () => {});

addMembers(ZlibBase, {
  get _closed(): boolean {
    return !(this as unknown as ZlibStream)._handle;
  },

  /** Only for callers of `writeSync`, so each gets a new one. */
  get _outBuffer(): Uint8Array {
    return newBuffer((this as unknown as ZlibStream)._chunkSize);
  },

  _outOffset: 0,

  reset() {
    engineOf(this).reset();
  },

  /** The kind may be left out. */
  flush(first?: unknown, second?: Done) {
    const { format } = this[PLAN];
    const isKindLeftOut = typeof first === "function";
    const done = isKindLeftOut ? (first as Done) : second;
    const full = format.wrapping === undefined ? constants.BROTLI_OPERATION_FLUSH : constants.Z_FULL_FLUSH;
    const kind = readFlush(format, isKindLeftOut ? undefined : first, "kind") ?? full;
    if (!this.writableEnded) {
      const marker = newBuffer(0);
      flushes.set(marker, kind);
      this.write(marker, null, done);
    } else if (done && this.writableFinished) nextTick(done);
    else if (done) this.once("end", done);
  },

  close(done?: Done) {
    if (done) finished(this, done);
    this.destroy();
  },

  _transform(chunk, _encoding, done) {
    const bytes = chunk as Uint8Array;
    const isLast = this.writableEnded && this.writableLength === bytes.length;
    work(this, bytes, isLast ? this[PLAN].finishFlush : (flushes.get(bytes) ?? this[PLAN].flush), done);
  },

  // With one of its own, `finish` does not wait for the last output to be read.
  _final(done) {
    done();
  },

  _flush(done) {
    this._transform(newBuffer(0), "buffer", done);
  },

  _read(size) {
    const step = this[NEXT_STEP];
    this[NEXT_STEP] = undefined;
    if (step) step();
    else apply(Transform.prototype._read, this, [size]);
  },

  _destroy(error, done) {
    release(this);
    done(error);
  },

  /** With no callback it gives all the output at once, and closes. */
  _processChunk(chunk: Uint8Array, flush: number, done?: Done) {
    if (typeof done === "function") return work(this, chunk, flush, done);
    const engine = engineOf(this);
    const collector = new Collector(this[PLAN].maxOutputLength);
    engine.feed(chunk, flush);
    try {
      collector.drain(engine);
    } finally {
      release(this);
    }
    this.bytesWritten = collector.consumed;
    return collector.join();
  },
});

const Zlib = defineStreamClass<ZlibStream>("Zlib", ZlibBase, () => {});

addMembers(Zlib, {
  params(givenLevel: unknown, givenStrategy: unknown, done?: Done) {
    const level = readLevel(givenLevel, "level") ?? this._level;
    const strategy = readStrategy(givenStrategy, "strategy") ?? this._strategy;
    if (level === this._level && strategy === this._strategy) {
      if (done) nextTick(done);
      return;
    }
    this.flush(constants.Z_SYNC_FLUSH, () => {
      if (!this._handle) return;
      this._handle.tune(level, strategy);
      this._level = level;
      this._strategy = strategy;
      done?.();
    });
  },
});

function defineFormat([name, format]: [string, Format]): [string, StreamClass<ZlibStream>] {
  const Parent = format.wrapping === undefined ? ZlibBase : Zlib;
  return [name, defineStreamClass<ZlibStream>(name, Parent, (stream, options) => initialise(stream, format, options))];
}

export const classes = Object.fromEntries(Object.entries(FORMATS).map(defineFormat)) as Record<
  FormatName,
  StreamClass<ZlibStream>
>;
