// Built-ins warn through process.emitWarning, and the deprecation switches are read when a warning is made.
const { EventEmitter } = require("node:events");
const { deprecate, promisify } = require("node:util");

const { emitWarning } = process;
process.emitWarning = (warning, type, code) => console.log(warning.name ?? type, code);
setTimeout(() => {}, -1);
new EventEmitter().setMaxListeners(1).on("a", console.log).on("a", console.log);
new EventTarget().addEventListener("a", null);
deprecate(() => {}, "old", "OLD1")();
promisify(async (done) => done())();
console.countReset("unknown");
process.emitWarning = emitWarning;

process.on("uncaughtException", (error) => console.log("thrown", error.message));
process.on("warning", (warning) => console.log("emitted", warning.message));
process.throwDeprecation = true;
process.emitWarning("fatal", "DeprecationWarning");
process.throwDeprecation = false;
process.emitWarning("mild", "DeprecationWarning");
