// Small members of process, os and util that packages rely on.
const os = require("node:os");
const util = require("node:util");

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code);
  }
}

show(() => [process.mainModule === module, PerformanceObserver === require("node:perf_hooks").PerformanceObserver]);
show(() => Reflect.set(os, "EOL", "\r\n"));
show(() => util.convertProcessSignalToExitCode("SIGTERM"));
show(() => util.convertProcessSignalToExitCode("toString"));

const plain = { value: 1, configurable: true, enumerable: true, writable: true };
show(() => [Object.defineProperty(process.env, "DEFINED", plain).DEFINED]);
show(() => Object.defineProperty(process.env, "HIDDEN", { value: 1 }));
show(() => Object.defineProperty(process.env, "COMPUTED", { get: () => 1 }));

const options = {
  colour: { type: "boolean", default: true },
  v: { type: "boolean", multiple: true },
  o: { type: "string" },
};
for (const line of ["--no-colour", "--no-colour --colour", "--v --no-v", "--no-o", "--no-such"]) {
  show(() => Object.entries(util.parseArgs({ args: line.split(" "), options, allowNegative: true }).values).sort());
}
show(() => util.parseArgs({ args: ["--no-such"], allowNegative: true, strict: false, tokens: true }));
