import { Duplex, duplexPair, Readable, Writable } from "node:stream";
import consumers from "node:stream/consumers";

for (const Class of [Readable, Writable, Duplex]) {
  const stream = new Class({ destroy: (error, done) => setImmediate(done, error) });
  await stream[Symbol.asyncDispose]();
  console.log(Class.name, stream.closed, stream.errored.name);
}
const stubborn = new Writable({ destroy: (_error, done) => done(new Error("cannot close")) });
console.log(await stubborn[Symbol.asyncDispose]().catch((error) => error.message));

// The two bytes of "é" come apart.
const pieces = [Buffer.from('["\xc3', "latin1"), Buffer.from([0xa9]), '"]'];
for (const name of ["arrayBuffer", "blob", "buffer", "bytes", "text", "json"]) {
  console.log(name, await consumers[name](Readable.from(pieces)), await consumers[name](ReadableStream.from(pieces)));
}

const [client, server] = duplexPair();
server.pipe(server);
console.log(await consumers.text(client.end("echo")));

const promises = Readable.from(["a", "b"]).map((chunk) => [Promise.resolve(chunk)]);
const chunks = new Readable({ objectMode: true, read() {} });
for (const [promise] of await promises.toArray()) chunks.push(promise);
chunks.push(null);
const iterator = chunks[Symbol.asyncIterator]();
console.log(await Promise.all([iterator.next(), iterator.next(), iterator.next(), iterator.return("over")]));
