// Libraries that run on many platforms reach built-ins this way, and recognise the global object by its tag.
const timers = require("node:timers");

console.log(process.getBuiltinModule("timers") === timers, process.getBuiltinModule("node:timers") === timers);
console.log(process.getBuiltinModule("node:absent"), process.getBuiltinModule("./get-builtin-module.cjs"));
try {
  process.getBuiltinModule(1);
} catch (error) {
  console.log(String(error));
}
console.log(Object.prototype.toString.call(global));
