// Writable. This file has its members; writing.ts moves the chunks.
import { apply, defineProperty } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { addMembers, applyCommonOptions, defineStreamClass, type Members, Stream } from "./base.ts";
import defer * as errors from "./errors.ts";
import defer * as finishing from "./finished.ts";
import defer * as fromWeb from "./from-web.ts";
import { construct, destroy, fail, lifecycleMethods } from "./lifecycle.ts";
import { checkedEncoding } from "./state.ts";
import defer * as toWeb from "./to-web.ts";
import type { AnyStream, Chunk, Writable as Instance, StreamOptions } from "./types.ts";
import { noCallback, WritableState } from "./writable-state.ts";
import { abandonQueue, beginWriting, end, onWritten, write, writeQueued } from "./writing.ts";

export function addWritableSide(stream: Instance, options: StreamOptions | undefined, isDuplex: boolean): void {
  const state = new WritableState(options, stream, isDuplex);
  state.onwrite = (error) => onWritten(stream, error);
  stream._writableState = state;
  if (!options) return;
  if (typeof options.write === "function") stream._write = options.write;
  if (typeof options.writev === "function") stream._writev = options.writev;
  if (typeof options.final === "function") stream._final = options.final;
}

export const Writable = defineStreamClass<Instance>("Writable", Stream, (stream, options) => {
  addWritableSide(stream, options, false);
  applyCommonOptions(stream, options);
  construct(stream, beginWriting);
});

/** Those that a Duplex has too. Libraries read the accessors on the prototype, or before the constructor has run. */
export const writingMembers: Members<Instance> = {
  _writev: null as never,

  _write(chunk, encoding, done) {
    if (!this._writev) throw errors.notImplemented("_write()");
    this._writev([{ chunk: chunk as Chunk, encoding }], done);
  },

  write(chunk, encoding, done) {
    if (typeof encoding === "function") return write(this, chunk, null, encoding) === true;
    return write(this, chunk, encoding, typeof done === "function" ? done : noCallback) === true;
  },

  end(chunk, encoding, done) {
    if (typeof chunk === "function") end(this, null, null, chunk);
    else if (typeof encoding === "function") end(this, chunk, null, encoding);
    else end(this, chunk, encoding, done);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    if (!state.writing) writeQueued(this, state);
  },

  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkedEncoding(
      typeof encoding === "string" ? encoding.toLowerCase() : encoding,
    );
    return this;
  },

  destroy(error, done) {
    const state = this._writableState;
    if (!state.destroyed && (state.buffered.length > 0 || state.endCallbacks)) nextTick(abandonQueue, state);
    apply(destroy, this, [error, done]);
    return this;
  },

  get writable() {
    const state = this._writableState;
    return !!state && state.writable !== false && !state.destroyed && !state.errored && !state.ending && !state.ended;
  },

  set writable(value) {
    if (this._writableState) this._writableState.writable = !!value;
  },

  get writableBuffer() {
    return this._writableState?.getBuffer();
  },

  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },

  get writableEnded() {
    return this._writableState?.ending ?? false;
  },

  get writableFinished() {
    return this._writableState?.finished ?? false;
  },

  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },

  get writableLength() {
    return this._writableState?.length;
  },

  get writableNeedDrain() {
    const state = this._writableState;
    return !!state && state.needDrain && !state.destroyed && !state.ending;
  },

  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

addMembers(Writable, writingMembers);
addMembers(Writable, {
  ...lifecycleMethods,

  pipe() {
    fail(this, errors.cannotPipe());
    return undefined as never;
  },

  [Symbol.asyncDispose]() {
    return finishing.dispose(this, this.writableFinished);
  },

  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && (state.destroyed || !!state.errored) && !state.finished;
  },

  get closed() {
    return this._writableState?.closed ?? false;
  },

  get errored() {
    return this._writableState?.errored ?? null;
  },

  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },

  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
});

const inheritsFrom = Function.prototype[Symbol.hasInstance];

// A Duplex inherits from Readable, and counts as a Writable too.
defineProperty(Writable, Symbol.hasInstance, {
  value(this: unknown, value: Partial<Instance> | undefined): boolean {
    return apply(inheritsFrom, this, [value]) || (this === Writable && value?._writableState instanceof WritableState);
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream: unknown, options?: StreamOptions) => fromWeb.writableFromWeb(stream, options),
  toWeb: (stream: AnyStream) => toWeb.writableToWeb(stream),
});
