// Duplex: a Readable with a Writable's members.
import { addMembers, applyCommonOptions, defineStreamClass, type Members } from "./base.ts";
import defer * as conversion from "./duplex-from.ts";
import defer * as fromWeb from "./from-web.ts";
import { construct } from "./lifecycle.ts";
import { addReadableSide, Readable } from "./readable.ts";
import { beginReading } from "./reading.ts";
import defer * as toWeb from "./to-web.ts";
import type { AnyStream, Duplex as Instance, StreamOptions } from "./types.ts";
import { addWritableSide, writingMembers } from "./writable.ts";
import { beginWriting } from "./writing.ts";

function begin(stream: Instance): void {
  beginReading(stream);
  beginWriting(stream);
}

export function initialiseDuplex(stream: Instance, options: StreamOptions | undefined): void {
  addReadableSide(stream, options, true);
  addWritableSide(stream, options, true);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) {
    Object.assign(stream._readableState, { readable: false, ended: true, endEmitted: true });
  }
  if (options?.writable === false) {
    Object.assign(stream._writableState, { writable: false, ending: true, ended: true, finished: true });
  }
  applyCommonOptions(stream, options);
  construct(stream, begin);
}

export const Duplex = defineStreamClass("Duplex", Readable, initialiseDuplex);

addMembers(Duplex, writingMembers as Members<Instance>);
addMembers(Duplex, {
  get destroyed() {
    return !!(this._readableState?.destroyed && this._writableState?.destroyed);
  },

  set destroyed(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = value;
    this._writableState.destroyed = value;
  },
});

Object.assign(Duplex, {
  from: (body: unknown) => conversion.duplexFrom(body, "body"),
  fromWeb: (pair: unknown, options?: StreamOptions) => fromWeb.duplexFromWeb(pair, options),
  toWeb: (stream: AnyStream, options?: object) => toWeb.duplexToWeb(stream, options),
});
