// Readable. This file has its members and the switch between flowing and paused; reading.ts moves the chunks.
import { EventEmitter, type EventName, type Listener } from "../../core/events/emitter.ts";
import { apply, defineHidden } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { addMembers, applyCommonOptions, defineStreamClass, Stream } from "./base.ts";
import defer * as composing from "./compose.ts";
import defer * as errors from "./errors.ts";
import defer * as finishing from "./finished.ts";
import defer * as sources from "./from.ts";
import defer * as iteration from "./iterate.ts";
import defer * as legacy from "./legacy.ts";
import { construct, destroy, lifecycleMethods } from "./lifecycle.ts";
import defer * as operators from "./operators.ts";
import defer * as piping from "./pipe.ts";
import { ReadableState } from "./readable-state.ts";
import { announceSoon, beginReading, flow, push, read, unshift } from "./reading.ts";
import type { AnyStream, Readable as Instance, StreamOptions } from "./types.ts";
import defer * as fromWeb from "./from-web.ts";
import defer * as toWeb from "./to-web.ts";

const { on: addListener, removeListener, removeAllListeners } = EventEmitter.prototype;

export function addReadableSide(stream: Instance, options: StreamOptions | undefined, isDuplex: boolean): void {
  stream._readableState = new ReadableState(options, stream, isDuplex);
  if (typeof options?.read === "function") stream._read = options.read;
}

export const Readable = defineStreamClass<Instance>("Readable", Stream, (stream, options) => {
  addReadableSide(stream, options, false);
  applyCommonOptions(stream, options);
  construct(stream, beginReading);
});

function startFlow(stream: Instance): void {
  const state = stream._readableState;
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit("resume");
  flow(stream);
  if (state.flowing && !state.reading) stream.read(0);
}

function listenForReadable(stream: Instance, state: ReadableState): void {
  if (state.endEmitted || state.readableListening) return;
  state.readableListening = true;
  state.needReadable = true;
  state.emittedReadable = false;
  state.flowing = false;
  if (state.length > 0 || state.isEndUnannounced) announceSoon(stream, state);
  if (state.length > 0) return;
  state.isEndUnannounced = false;
  if (!state.reading) nextTick(() => stream.read(0));
}

/** A `readable` listener holds the flow back, so its going may let the stream flow again. */
function reviewListeners(stream: Instance): void {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

function on(this: Instance, type: EventName, listener: Listener): Instance {
  apply(addListener, this, [type, listener]);
  const state = this._readableState;
  if (type === "data") {
    state.dataListening = true;
    state.readableListening ||= this.listenerCount("readable") > 0;
    if (state.flowing !== false) this.resume();
  } else if (type === "readable") {
    listenForReadable(this, state);
  }
  return this;
}

function off(this: Instance, type: EventName, listener: Listener): Instance {
  apply(removeListener, this, [type, listener]);
  if (type === "readable") nextTick(reviewListeners, this);
  else if (type === "data" && this.listenerCount("data") === 0) this._readableState.dataListening = false;
  return this;
}

addMembers(Readable, {
  ...lifecycleMethods,
  destroy,
  on,
  addListener: on,
  off,
  removeListener: off,

  removeAllListeners(...args) {
    apply(removeAllListeners, this, args);
    if (args[0] === "readable" || args[0] === undefined) nextTick(reviewListeners, this);
    return this;
  },

  _read(_size) {
    throw errors.notImplemented("_read()");
  },

  push(chunk, encoding) {
    return push(this, chunk, encoding);
  },

  unshift(chunk, encoding) {
    return unshift(this, chunk, encoding);
  },

  read(size) {
    return read(this, size);
  },

  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  isPaused() {
    const state = this._readableState;
    return state.paused || state.flowing === false;
  },

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit("pause");
    }
    state.paused = true;
    return this;
  },

  resume() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      if (!state.resumeScheduled) nextTick(startFlow, this);
      state.resumeScheduled = true;
    }
    state.paused = false;
    return this;
  },

  pipe(destination, options) {
    piping.pipe(this, destination as AnyStream, options);
    return destination;
  },

  unpipe(destination) {
    piping.unpipe(this, destination);
    return this;
  },

  wrap(source: AnyStream) {
    return legacy.wrap(this, source);
  },

  compose(next: unknown, options: unknown) {
    return composing.composeWith(this, next, options);
  },

  iterator(options: unknown) {
    return iteration.iterate(this, options);
  },

  [Symbol.asyncIterator]() {
    return iteration.iterate(this, undefined);
  },

  [Symbol.asyncDispose]() {
    return finishing.dispose(this, this.readableEnded);
  },

  // Libraries read some of these on the prototype, or before the constructor has run.
  get readable() {
    const state = this._readableState;
    return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },

  set readable(value) {
    if (this._readableState) this._readableState.readable = !!value;
  },

  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted;
  },

  get readableBuffer() {
    return this._readableState?.buffer;
  },

  get readableDidRead() {
    return this._readableState.dataEmitted;
  },

  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },

  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },

  get readableFlowing() {
    return this._readableState.flowing;
  },

  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },

  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },

  get readableLength() {
    return this._readableState.length;
  },

  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },

  get closed() {
    return this._readableState?.closed ?? false;
  },

  get errored() {
    return this._readableState?.errored ?? null;
  },

  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },

  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
});

const OPERATORS = "drop every filter find flatMap forEach map reduce some take toArray".split(" ");

for (const name of OPERATORS as (keyof typeof operators)[]) {
  const { [name]: method } = {
    [name](this: Instance, ...args: unknown[]): unknown {
      return apply(Reflect.get(operators, name), undefined, [this, ...args]);
    },
  };
  defineHidden(Readable.prototype, name, method);
}

Object.assign(Readable, {
  ReadableState,
  from: (source: unknown, options?: StreamOptions) => sources.readableFrom(source, options),
  wrap: (source: AnyStream, options?: StreamOptions) => sources.readableAround(source, options),
  fromWeb: (stream: unknown, options?: StreamOptions) => fromWeb.readableFromWeb(stream, options),
  toWeb: (stream: AnyStream, options?: object) => toWeb.readableToWeb(stream, options),
});
