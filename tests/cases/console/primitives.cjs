// Primitives, with or without a format string, print as util.format would print them.
const { format } = require("node:util");

const values = ["text", "", "0x10", "1.5px", 42, -0, 1e21, Number.NaN, 7n, true, null, undefined, Symbol("s")];
for (const value of values) {
  console.log(value, value);
  console.log("%s|%d|%i|%f|%c|%%", value, value, value, value, value, value);
  console.log("%o %O", value, value);
}
for (const template of ["%", "%%", "100%% %s", "%s %s", "%z %s", "%%s", "%j"]) {
  console.log(template);
  console.log(template, 1);
  console.log(format(template, 1));
}
console.log();
