// A child's events and fields, from its start to its close, however it ends.
import { ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Socket } from "node:net";
import { closed, describe, logEvents, textOf } from "./support/helpers.mjs";

const EVENTS = ["spawn", "error", "exit", "close"];
const state = ({ exitCode, signalCode, killed, connected }) => ({ exitCode, signalCode, killed, connected });

const plain = spawn("sh", ["-c", "echo out; exec >&-; sleep 0.05; exit 3"]);
console.log(plain instanceof ChildProcess, plain.stdout instanceof Socket, plain.pid > 0, plain.send);
console.log(plain.spawnfile, plain.spawnargs, state(plain), plain.stdin.readable, plain.stdio.length);
logEvents("plain", plain, EVENTS);
plain.stdout.on("data", (data) => console.log("data", data)).on("end", () => console.log("end"));
await closed(plain);
console.log(state(plain), plain.stdin.destroyed, plain.kill(), plain.killed);

for (const signal of [undefined, "SIGKILL", "sigint", 1, "SIGIO"]) {
  const child = spawn("sleep", ["60"]);
  console.log(child.kill(signal), await closed(child), state(child));
}

const probed = spawn("cat");
console.log("signal 0:", probed.kill(0));
probed.stdin.end("still there");
console.log(await textOf(probed.stdout), await closed(probed));

const disposed = spawn("sleep", ["60"]);
disposed[Symbol.dispose]();
console.log("disposed:", await closed(disposed));

// The close waits for a grandchild that has the pipes, and the exit does not.
const parent = spawn("sh", ["-c", "(read -r line <&3; echo $line) &"], { stdio: ["pipe", "pipe", "pipe", "pipe"] });
logEvents("parent", parent, ["exit", "close"]);
parent.stdout.on("data", (data) => console.log(`${data}`.trim()));
parent.on("exit", () => parent.stdio[3].write("from the grandchild\n"));
await closed(parent);

console.log("unread output:", await closed(spawn("head", ["-c", "20000", "/dev/zero"])));

for (const [file, options] of [["no-such-program"], ["/etc/passwd"], ["/"], ["true", { cwd: "/no/such/folder" }]]) {
  const child = spawn(file, ["argument"], options);
  logEvents(file, child, EVENTS);
  const ending = closed(child);
  console.log(child.pid, child.stdio.length, describe((await once(child, "error"))[0]));
  await ending;
}

for (const start of [() => spawn("/etc/passwd/x"), () => spawn("true", ["x".repeat(200_000)])]) {
  try {
    start();
  } catch (error) {
    console.log(describe(error));
  }
}
