// Bad arguments get Node's errors, before anything is started.
import * as children from "node:child_process";

const { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync } = children;

function attempt(call) {
  try {
    call();
    console.log("accepted:", `${call}`);
  } catch (error) {
    console.log(error.name, error.code, error.message.replaceAll("\0", "\\0"));
  }
}

for (const start of [spawn, spawnSync, execFile, execFileSync]) {
  console.log("--", start.name);
  for (const file of [undefined, 1, "", "a\0b"]) attempt(() => start(file));
  for (const args of ["text", 1, ["a", "b\0"]]) attempt(() => start("true", args));
  for (const options of ["text", []]) attempt(() => start("true", [], options));
  const badOptions = [
    { cwd: 1 },
    { cwd: "a\0" },
    { uid: 1.5 },
    { gid: "0" },
    { shell: 1 },
    { shell: "sh\0" },
    { env: { "A\0": "1" } },
    { env: { A: "1\0" } },
    { timeout: -1 },
    { timeout: 1.5 },
    { timeout: "1" },
    { killSignal: "SIGNONE" },
    { killSignal: 0 },
    { killSignal: 500 },
    { killSignal: {} },
  ];
  for (const options of badOptions) attempt(() => start("true", options));
}

console.log("-- the others");
attempt(() => spawn("true", [], null));
for (const options of [{ detached: 1 }, { argv0: 1 }, { argv0: "\0" }, { windowsHide: 1 }, { signal: {} }]) {
  attempt(() => spawn("true", options));
}
for (const stdio of ["other", 1, ["other"], [{}], [true], [Buffer.from("a")], ["ipc", "ipc"], [99]]) {
  attempt(() => spawn("true", { stdio }));
}
attempt(() => spawn("true", { serialization: "other" }));
attempt(() => spawnSync("true", { stdio: ["ipc"] }));
attempt(() => spawnSync("true", { input: 1 }));
for (const maxBuffer of [-1, Number.NaN, "1"]) {
  attempt(() => spawnSync("true", { maxBuffer }));
  attempt(() => exec("true", { maxBuffer }));
}
for (const start of [exec, execSync]) {
  for (const command of [undefined, "", "a\0"]) attempt(() => start(command));
}
attempt(() => exec("true", {}, "text"));
attempt(() => execFile("true", [], {}, 1));
attempt(() => fork(1));
attempt(() => fork("a\0"));
attempt(() => fork("a", "text"));
attempt(() => fork("a", [], "text"));
attempt(() => fork("a", { stdio: ["pipe"] }));
attempt(() => fork("a", { stdio: "other" }));
attempt(() => fork("a", { execPath: "\0" }));
attempt(() => fork("a", { execArgv: ["\0"] }));
for (const options of [undefined, {}, { file: "true", args: 1 }]) attempt(() => new ChildProcess().spawn(options));
attempt(() => new ChildProcess().kill("SIGNONE"));
