// Never ends: the spinner is cleared only when the work succeeds.
import { setTimeout as sleep } from "node:timers/promises";

async function publish(): Promise<void> {
  await sleep(50);
  throw new Error("the registry refused the package");
}

const spinner = setInterval(() => {}, 80);
try {
  await publish();
  clearInterval(spinner);
} catch (error) {
  console.log(String(error));
}
