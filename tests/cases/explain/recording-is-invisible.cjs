// flags: --explain --clock virtual
// Recording survives a script's changes to stack traces and built-ins, and leaves no mark that a script can see.
const { pending } = require("tickloop:diagnostics");
Error.stackTraceLimit = 0;
Error.prepareStackTrace = () => console.log("WRONG: called");
for (const owner of [Map.prototype, WeakMap.prototype, RegExp.prototype, String.prototype]) {
  for (const name of ["get", "set", "exec", "trim"]) owner[name] = undefined;
}
const timer = setTimeout(() => {}, 5);
console.log(pending()[0].site.line, Error.stackTraceLimit, Reflect.ownKeys(timer).length);
