// exec() and execFile(), with callbacks and as promises.
import { exec, execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe } from "./support/helpers.mjs";

function show(start, ...args) {
  return new Promise((resolve) => {
    start(...args, (error, stdout, stderr) => resolve(console.log(error && describe(error), [stdout, stderr])));
  });
}

await show(exec, "echo out; echo err >&2");
await show(exec, "echo out; echo err >&2; exit 7");
await show(exec, "kill -9 $$");
for (const encoding of ["buffer", null, undefined, "hex", "unknown"]) await show(exec, "printf é", { encoding });
await show(execFile, "true");
await show(execFile, "echo", ["$HOME"]);
await show(execFile, "echo", null, null);
await show(execFile, "pwd", { cwd: "/" });
await show(execFile, "echo $((1 + 1))", { shell: true });
await show(execFile, "false", ["an", "argument"]);
await show(execFile, "no-such-program", ["argument"], { timeout: 600_000 });

await show(exec, "printf 12345", { maxBuffer: 5 });
await show(exec, "printf 123456", { maxBuffer: 5 });
await show(exec, "printf ééééé >&2", { maxBuffer: 3 });
await show(execFile, "yes", { maxBuffer: 4, encoding: "buffer" });
await show(exec, "printf 1", { maxBuffer: 0 });
await show(execFile, "sleep", ["60"], { timeout: 20 });
await show(execFile, "sleep", ["60"], { timeout: 20, killSignal: "SIGKILL" });
await show(execFile, "sleep", ["60"], { signal: AbortSignal.abort("why") });

const promise = promisify(execFile)("cat");
promise.child.stdin.end("through the promise's child");
console.log(await promise, promisify(exec).name);
console.log(await promisify(exec)("echo partly; exit 2").catch(describe));
const endless = await promisify(execFile)("yes").catch((error) => error);
console.log(endless.code, endless.stdout.length);
const large = await promisify(exec)("head -c 2000000 /dev/zero", { maxBuffer: Infinity });
console.log(large.stdout.length);
