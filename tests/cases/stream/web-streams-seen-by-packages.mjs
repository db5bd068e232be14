// The symbols by which readable-stream and its kin look into a web stream.
const peek = (stream, name) => stream[Symbol.for(`nodejs.${name}`)];
const states = (stream) =>
  ["disturbed", "errored", "readable", "writable"].map((name) => peek(stream, `stream.${name}`));

const letters = ReadableStream.from("ab");
const closed = peek(letters, "webstream.isClosedPromise").promise;
console.log(states(letters), await Array.fromAsync(letters), await closed, states(letters));

for (const stream of [new ReadableStream(), new WritableStream()]) {
  const failed = peek(stream, "webstream.isClosedPromise").promise.catch((reason) => reason);
  console.log(states(stream));
  stream[Symbol.for("nodejs.webstream.controllerErrorFunction")]("why");
  console.log(await failed, states(stream));
}
