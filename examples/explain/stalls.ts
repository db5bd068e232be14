// Ends with status 13: the wait does not hold the loop, so it never finishes.
import { setTimeout as sleep } from "node:timers/promises";

await sleep(5000, undefined, { ref: false });
console.log("never printed");
