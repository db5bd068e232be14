// read() does not join chunks of bytes, though it does join text.
const { Readable } = require("node:stream");

for (const encoding of [undefined, "utf8"]) {
  const stream = new Readable({ encoding, read() {} });
  stream.push("a");
  stream.push("b");
  console.log(stream.read(), stream.read());
}
