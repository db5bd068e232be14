// Uploads three files over a bad connection. It is the subject of docs/timeline.svg.
import { setTimeout as sleep } from "node:timers/promises";

const LOST = Number.POSITIVE_INFINITY;
const TIMEOUT_MS = 3000;

/** How long each request takes, in the order in which they are made. */
const latencies = [1400, LOST, LOST, 2100, LOST, 900];

function transfer(done: () => void): void {
  const ms = latencies.shift() ?? LOST;
  if (ms !== LOST) setTimeout(done, ms);
}

function attempt(): Promise<boolean> {
  return new Promise((resolve) => {
    const fail = () => resolve(false);
    const guard = setTimeout(fail, TIMEOUT_MS);
    transfer(() => {
      clearTimeout(guard);
      resolve(true);
    });
  });
}

async function upload(name: string): Promise<void> {
  for (let backOff = 1000; !(await attempt()); backOff *= 2) {
    await sleep(backOff);
  }
  console.log(`uploaded ${name}`);
}

function ping(): void {}

function saveLog(): void {
  console.log("log saved");
}

const heartbeat = setInterval(ping, 1500);
for (const name of ["a.png", "b.png", "c.png"]) {
  await upload(name);
  if (name === "a.png") {
    setTimeout(saveLog, 30_000).unref();
  }
  await sleep(800);
}
clearInterval(heartbeat);
