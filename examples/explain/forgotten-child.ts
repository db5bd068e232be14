import { spawn } from "node:child_process";

const child = spawn("sleep", ["2"]);
child.unref();
