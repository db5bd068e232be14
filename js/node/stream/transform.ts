// Transform and PassThrough. A write calls back only once the reading side has room, which is their back-pressure.
import { apply } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { addMembers, defineStreamClass } from "./base.ts";
import { Duplex, initialiseDuplex } from "./duplex.ts";
import defer * as errors from "./errors.ts";
import { highWaterMarkFrom } from "./state.ts";
import type { Done, Transform as Instance, StreamOptions } from "./types.ts";

const HELD_CALLBACK = Symbol("the callback of a write that waits for a read");
type Holding = Instance & { [HELD_CALLBACK]: Done | null };

/** A Transform that is to buffer no output buffers no input either, unless it is told to. */
function withUnbufferedInput(options: StreamOptions): StreamOptions {
  const writableHighWaterMark = options.writableHighWaterMark || 0;
  return { ...options, highWaterMark: undefined, readableHighWaterMark: 0, writableHighWaterMark };
}

function initialise(stream: Instance, options: StreamOptions | undefined): void {
  const isUnbuffered = !!options && highWaterMarkFrom(options, false, "readableHighWaterMark") === 0;
  initialiseDuplex(stream, isUnbuffered ? withUnbufferedInput(options) : options);
  // Output never comes from inside `_read`, so it may go straight to a `data` listener.
  stream._readableState.sync = false;
  (stream as Holding)[HELD_CALLBACK] = null;
  if (typeof options?.transform === "function") stream._transform = options.transform;
  if (typeof options?.flush === "function") stream._flush = options.flush;
  stream.on("prefinish", flushAfterOwnFinal);
}

function flush(this: Instance, done?: Done): void {
  const finish = (error?: Error | null, chunk?: unknown): void => {
    if (error) {
      if (done) done(error);
      else this.destroy(error);
      return;
    }
    if (chunk !== null && chunk !== undefined) this.push(chunk);
    this.push(null);
    done?.();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(finish);
  else finish();
}

/** A subclass may have a `_final` of its own, and is still flushed. */
function flushAfterOwnFinal(this: Instance): void {
  if (this._final !== flush) apply(flush, this, []);
}

export const Transform = defineStreamClass("Transform", Duplex, initialise);

addMembers(Transform, {
  _final: flush,

  _transform(_chunk, _encoding, _done) {
    throw errors.notImplemented("_transform()");
  },

  _write(chunk, encoding, done) {
    const { _readableState: output, _writableState: input } = this;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) {
        done(error);
        return;
      }
      if (result !== null && result !== undefined) this.push(result);
      // If it has pushed null, the tick lets a pipe see that before it writes more.
      if (output.ended) nextTick(done);
      else if (input.ended || output.length === lengthBefore || output.length < output.highWaterMark) done();
      else (this as Holding)[HELD_CALLBACK] = done;
    });
  },

  _read() {
    const done = (this as Holding)[HELD_CALLBACK];
    if (!done) return;
    (this as Holding)[HELD_CALLBACK] = null;
    done();
  },
});

export const PassThrough = defineStreamClass("PassThrough", Transform, initialise);

addMembers(PassThrough, {
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  },
});
