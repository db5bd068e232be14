// Only a message is refused, in either direction, since packages ask for this serialization whether they send or not.
import { fork, spawn } from "node:child_process";
import { closed } from "./support/helpers.mjs";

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
  const child = fork(import.meta.filename, { serialization });
  trySending("parent", child);
  console.log(await closed(child));

  const talker = spawn("sh", ["-c", "printf message >&3"], { serialization, stdio: ["ignore", 1, 2, "ipc"] });
  talker.on("error", (error) => console.log(error.message));
  console.log(await closed(talker));
}
