// A deadline done right: its timer holds the loop while it matters, and is cleared as soon as it does not.
import { setTimeout as sleep } from "node:timers/promises";

async function withDeadline<Result>(work: Promise<Result>, ms: number): Promise<Result> {
  const { promise: expiry, reject } = Promise.withResolvers<never>();
  using _timer = setTimeout(() => reject(new Error(`no answer in ${ms} ms`)), ms);
  return await Promise.race([work, expiry]);
}

console.log(await withDeadline(sleep(10, "answered"), 60_000));

const lostReply = new Promise<string>(() => {});
await withDeadline(lostReply, 200).catch((error: Error) => console.log(error.message));
