// A stream's error has its code as Node's other errors do: among its own properties, and in its stack.
const { PassThrough } = require("node:stream");

const stream = new PassThrough();
stream.on("error", (error) => console.log({ ...error }, error.stack.split("\n")[0]));
stream.end().write("late");
