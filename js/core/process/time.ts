// process.hrtime and process.uptime.
import { invalidArgType, outOfRange } from "../internal/errors.ts";
import { floor, isArray, min } from "../internal/primordials.ts";
import { now } from "../loop/clock.ts";

const NANOS_PER_SECOND = 1e9;

export function hrtime(since?: unknown): [number, number] {
  const millis = now();
  let seconds = floor(millis / 1000);
  let nanos = min(floor((millis - seconds * 1000) * 1e6 + 0.5), NANOS_PER_SECOND - 1);
  if (since === undefined) return [seconds, nanos];

  if (!isArray(since)) throw invalidArgType("time", "an instance of Array", since);
  if (since.length !== 2) throw outOfRange("time", "2", since.length);
  seconds -= since[0];
  nanos -= since[1];
  return nanos < 0 ? [seconds - 1, nanos + NANOS_PER_SECOND] : [seconds, nanos];
}

hrtime.bigint = function bigint(): bigint {
  const time = hrtime();
  return BigInt(time[0]) * 1_000_000_000n + BigInt(time[1]);
};

export function uptime(): number {
  return now() / 1000;
}
