// What node:child_process publishes through node:diagnostics_channel.
import { spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";

for (const name of [
  "child_process",
  ...["start", "end", "error"].map((step) => `tracing:child_process.spawn:${step}`),
]) {
  subscribe(name, ({ process, options, error }) => console.log(name, process.spawnfile, options?.args, error?.code));
}
spawn("true", ["argument"]);
spawn("no-such-program").on("error", () => {});
