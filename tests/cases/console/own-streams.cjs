// A Console writes to the streams that it was given, with its own state and options.
const { Console } = require("node:console");

const stream = (name) => ({
  write: (text) => console.log(name, JSON.stringify(text)),
  listenerCount: () => 1,
  removeListener() {},
});
const plain = new Console(stream("out"), stream("err"));
const { info, error } = plain;
info("%d items", 3);
error({ a: 1 });

const styled = Console({ stdout: stream("both"), colorMode: true, groupIndentation: 4, inspectOptions: { depth: 0 } });
styled.group("title");
styled.warn(1, { a: {} });
console.log(plain instanceof Console, console instanceof Console, {} instanceof Console);
try {
  new Console({});
} catch ({ code, message }) {
  console.log(code, message);
}
