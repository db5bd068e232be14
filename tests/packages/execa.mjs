// execa: a time-out ends a child, and one that ignores SIGTERM is killed after a delay.
import { once } from "node:events";
import { execa } from "execa";

console.log((await execa("echo", ["in time"], { timeout: 5000 })).stdout);
const slow = await execa("sleep", ["5"], { timeout: 150, reject: false });
console.log("timed out:", String(slow.timedOut), slow.signal);

const stubborn = execa("sh", ["-c", 'trap "" TERM; echo ready; exec sleep 5'], {
  forceKillAfterDelay: 150,
  reject: false,
});
await once(stubborn.stdout, "data");
stubborn.kill();
console.log("stubborn child ended by", (await stubborn).signal);
