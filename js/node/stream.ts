// Node's streams, from npm's readable-stream.
import streams from "readable-stream/lib/stream.js";
import { AbortError } from "../core/internal/errors.ts";

interface Destroyable {
  writableFinished: boolean;
  destroy(reason: Error | null): void;
}

/** The package follows an older Node, whose default was a quarter of this. */
const HIGH_WATER_MARK = 64 * 1024;
streams.setDefaultHighWaterMark(false, HIGH_WATER_MARK);

// The package has these only to throw, and tickloop has no web streams for them.
for (const type of [streams.Readable, streams.Writable, streams.Duplex]) {
  delete type.fromWeb;
  delete type.toWeb;
}

// A chunk may be any typed array, or a DataView.
streams._isUint8Array = ArrayBuffer.isView;

// In the package a destroyed Duplex never calls back a waiting end().
streams.Duplex.prototype.destroy = streams.Writable.prototype.destroy;

// The package predates `await using` on a Writable. A Duplex inherits Readable's.
streams.Writable.prototype[Symbol.asyncDispose] = async function dispose(this: Destroyable): Promise<void> {
  const reason = this.writableFinished ? null : new AbortError();
  this.destroy(reason);
  try {
    await streams.promises.finished(this);
  } catch (error) {
    if (error !== reason) throw error;
  }
};

export default streams;
