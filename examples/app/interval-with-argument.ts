// A global interval with an argument, cleared in `finally` after a top-level await.
import { setTimeout as sleep } from "node:timers/promises";

const interval = setInterval((label: string) => console.log(label), 200, "still syncing");
try {
  await sleep(500);
  console.log("synced");
} finally {
  clearInterval(interval);
}
