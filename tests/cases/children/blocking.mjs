// spawnSync(), execFileSync() and execSync().
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { describe } from "./support/helpers.mjs";

function show(...args) {
  const { pid, error, ...rest } = spawnSync(...args);
  console.log(pid > 0, error && describe(error), rest);
}

function attempt(call) {
  try {
    console.log(call());
  } catch (error) {
    console.log(describe(error));
  }
}

setImmediate(() => console.log("no callback ran meanwhile"));
const text = { encoding: "utf8" };

show("sh", ["-c", "echo out; echo err >&2; exit 4"]);
show("sh", ["-c", "kill -HUP $$"], text);
show("no-such-program", ["argument"]);
show("cat", text);
show("cat", { input: "é", encoding: "latin1" });
show("cat", { input: new Uint16Array([0x6968]), ...text });
show("cat", { input: new DataView(new Uint8Array([0, 104, 105]).buffer, 1), encoding: "buffer" });
show("cat", { input: "given", stdio: ["ignore", "pipe", "ignore"], ...text });
show("sh", ["-c", "echo inherited; echo extra >&3"], { stdio: ["ignore", "inherit", "ignore", "pipe"], ...text });
show("printf", ["12345"], { maxBuffer: 5, ...text });
show("sh", ["-c", "printf 123456; exec sleep 60"], { maxBuffer: 5, ...text });
show("printf", ["1"], { maxBuffer: 0, ...text });
show("sleep", ["60"], { timeout: 20, ...text });
show("sleep", ["60"], { timeout: 20, killSignal: "SIGKILL", stdio: "ignore" });
show("true", { timeout: 600_000, ...text });

const large = Buffer.alloc(3_000_000, "0123456789");
console.log(spawnSync("cat", { input: large, maxBuffer: Infinity }).stdout.equals(large));
console.log(spawnSync("true", { input: large }).error.code, spawnSync("yes").error.code);

attempt(() => execSync("echo out; echo to the parent >&2"));
attempt(() => execSync("echo inherited", { stdio: "inherit" }));
attempt(() => execSync("echo out; echo kept >&2; exit 5", { stdio: "pipe", ...text }));
attempt(() => execFileSync("false", ["an", "argument"], text));
attempt(() => execFileSync("no-such-program"));
attempt(() => execFileSync("sleep", ["60"], { timeout: 20, ...text }));
