// node:child_process.
import { execFileSync, execSync, spawnSync } from "./child_process/blocking.ts";
import { ChildProcessConstructor as ChildProcess } from "./child_process/child.ts";
import { exec, execFile } from "./child_process/exec.ts";
import { fork } from "./child_process/fork.ts";
import { spawn } from "./child_process/spawn.ts";

export default { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
