// Node's streams, from npm's readable-stream.
import streams from "readable-stream/lib/stream.js";

/** The package follows an older Node, whose default was a quarter of this. */
const HIGH_WATER_MARK = 64 * 1024;
streams.setDefaultHighWaterMark(false, HIGH_WATER_MARK);

// The package has these only to throw, and tickloop has no web streams for them.
for (const type of [streams.Readable, streams.Writable, streams.Duplex]) {
  delete type.fromWeb;
  delete type.toWeb;
}

export default streams;
