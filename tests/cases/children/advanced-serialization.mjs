// Only a message is refused, in either direction, since packages ask for this serialization whether they send or not.
import { fork, spawn } from "node:child_process";
import { closed, textOf } from "./support/helpers.mjs";

function trySending(name, endpoint) {
  try {
    endpoint.send("hello");
  } catch (error) {
    console.log(name, error.code);
  }
}

const serialization = "advanced";
if (process.send) {
  trySending("child", process);
} else {
  const child = fork(import.meta.filename, { serialization, stdio: [0, "pipe", 2, "ipc"] });
  trySending("parent", child);
  const [printed, ending] = await Promise.all([textOf(child.stdout), closed(child)]);
  console.log(printed.trimEnd());
  console.log(ending);

  const talker = spawn("sh", ["-c", "printf message >&3"], { serialization, stdio: ["ignore", 1, 2, "ipc"] });
  talker.on("error", (error) => console.log(error.message));
  console.log(await closed(talker));
}
