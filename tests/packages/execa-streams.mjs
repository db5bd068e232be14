// execa: input, pipes between children, lines, cancelling, a missing program and a script of its own.
import { execa, execaNode, execaSync } from "execa";

if (process.argv[2] === "child") {
  console.log("from the child");
  if (process.argv[3] === "echo") process.once("message", (message) => process.send(message));
} else {
  console.log((await execa({ input: "b\na\n" })`sort`.pipe`tr a-z A-Z`).stdout);
  for await (const line of execa`printf ${"one\\ntwo"}`) console.log(line);
  console.log(execaSync("echo", ["$HOME; not a shell"]).stdout);
  console.log((await execa("sh", ["-c", "echo out; exit 3"], { all: true, reject: false })).shortMessage);
  console.log((await execa("no-such-program", { reject: false })).code);
  console.log((await execa("sleep", ["60"], { cancelSignal: AbortSignal.timeout(10), reject: false })).isCanceled);
  console.log((await execa("yes", { maxBuffer: 1000, reject: false })).isMaxBuffer);

  console.log((await execaNode(import.meta.filename, ["child"])).stdout);
  const echo = execaNode(import.meta.filename, ["child", "echo"], { serialization: "json" });
  await echo.sendMessage({ round: "trip" });
  console.log((await echo).ipcOutput);
}
