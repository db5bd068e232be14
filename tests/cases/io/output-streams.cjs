// process.stdout is a Writable that keeps its order with the console, and that pipes do not end.
const { Readable, Writable } = require("node:stream");

console.log("one", process.stdout instanceof Writable, process.stdout.fd, process.stderr.fd, process.stdout.isTTY);
process.stdout.write("two\n", () => console.log("callback"));
console.log("three");
process.stdout.write("666f75720a", "hex");
process.stdout.write(new Uint8Array([53, 10]));
try {
  process.stdout.write(6);
} catch (error) {
  console.log(error.code);
}
setImmediate(() => {
  Readable.from(["piped\n"])
    .on("close", () => console.log("still open"))
    .pipe(process.stdout);
});
