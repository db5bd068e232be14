// Ends with status 0 before it has saved everything: one path through save() keeps the lock.
import { setTimeout as sleep } from "node:timers/promises";

let lastTurn = Promise.resolve();

/** Gives the function that releases the lock, once every earlier holder has called its own. */
function lock(): Promise<() => void> {
  const earlier = lastTurn;
  const { promise, resolve } = Promise.withResolvers<void>();
  lastTurn = promise;
  return earlier.then(() => resolve);
}

async function save(note: string): Promise<void> {
  const release = await lock();
  if (note === "") return;
  await sleep(20);
  console.log(`saved ${note}`);
  release();
}

async function main(): Promise<void> {
  for (const note of ["milk", "", "eggs"]) await save(note);
  console.log("all saved");
}

main();
