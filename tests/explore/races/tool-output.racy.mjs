// Runs a tool and takes what it printed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";

const child = spawn("sh", ["-c", "echo 4.2.0"], { stdio: ["ignore", "pipe", "ignore"] });
let version = "";
child.stdout.on("data", (chunk) => {
  version += chunk;
});
await once(child, "exit");
assert.equal(version, "4.2.0\n");
