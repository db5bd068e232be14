// A script can put its own `write` in front of process.stdout's, and the console goes through it.
const { stdout } = process;
const { write } = stdout;
stdout.write("plain\n");
stdout.write = function shout(text, ...rest) {
  return write.call(this, text.toUpperCase(), ...rest);
};
console.log("wrapped");
delete stdout.write;
console.log("restored", stdout.write === write);

stdout.cork();
console.log("corked", stdout.writableLength);
console.log("behind it", stdout.writableLength);
stdout.uncork();
console.log("once" in process.stderr, process.stderr.writable);
