// The classes can be called, inherited from and borrowed from as they could before there was `class`.
const stream = require("node:stream");
const { inherits, promisify } = require("node:util");

const { Duplex, PassThrough, Readable, Stream, Transform, Writable } = stream;

function Shout(options) {
  Transform.call(this, options);
}
inherits(Shout, Transform);
Shout.prototype._transform = (chunk, _encoding, done) => done(null, `${chunk}`.toUpperCase());

function Ancient() {
  Stream.call(this);
  this.readable = true;
}
inherits(Ancient, Stream);

console.log(Readable() instanceof Readable, PassThrough() instanceof Writable, Writable() instanceof Duplex);
console.log(new Duplex() instanceof class extends Writable {}, stream === Stream, Readable.name);
console.log(Object.keys(Writable.prototype).sort().join());
console.log(Object.keys(Readable.prototype).sort().join());
console.log(Readable.prototype.destroyed, Duplex.prototype.writable, Writable.prototype.writableLength);
console.log(promisify(stream.pipeline) === stream.promises.pipeline, new Writable().writableHighWaterMark);

const { _readableState: reading, _writableState: writing } = new Duplex({ readableObjectMode: true });
console.log(reading.objectMode, reading.highWaterMark, reading.flowing, reading.pipesCount, reading.buffer);
console.log(writing.objectMode, writing.corked, writing.getBuffer(), writing.bufferedRequestCount, writing.errored);

const ancient = new Ancient();
ancient.pipe(new Shout()).on("data", (chunk) => console.log(`piped ${chunk}`));
stream.finished(ancient, (error) => console.log("finished", error));
new Readable({ objectMode: true })
  .wrap(ancient)
  .toArray()
  .then((chunks) => console.log("wrapped", chunks));
setImmediate(() => {
  ancient.emit("data", "quiet");
  ancient.emit("end");
});
