// --test-timeout, in real time. One alarm serves every step, and the file itself while it has none.
import { onDeadline, realTime, setDeadline, timeout } from "native:testing";
import { MAX_DELAY } from "../../core/timers/delay.ts";

/** What a file gets, on the script's clock, to wind down after its tests. */
export const GRACE_MS = 1000;

export interface Deadline {
  at: number;
  expire(): void;
}

const deadlines = new Set<Deadline>();
let ofFile: Deadline | undefined;
let hasAlarm = false;

function earliest(): Deadline | undefined {
  let found: Deadline | undefined;
  for (const deadline of deadlines) {
    if (found === undefined || deadline.at < found.at) found = deadline;
  }
  return found ?? ofFile;
}

function ring(): void {
  const next = earliest();
  if (next !== undefined && next.at <= realTime()) next.expire();
  setDeadline(earliest()?.at);
}

/** Call it after moving a deadline. */
export function refreshAlarm(): void {
  if (!hasAlarm) onDeadline(ring);
  hasAlarm = true;
  if (ofFile !== undefined) ofFile.at = realTime() + timeout + GRACE_MS;
  setDeadline(earliest()?.at);
}

/** Gives undefined if there is no --test-timeout. `expire` must lead to removeDeadline(). */
export function addDeadline(limitMs: number, expire: () => void): Deadline | undefined {
  if (timeout === 0) return undefined;
  const deadline = { at: realTime() + Math.min(limitMs, MAX_DELAY), expire };
  deadlines.add(deadline);
  refreshAlarm();
  return deadline;
}

export function removeDeadline(deadline: Deadline | undefined): void {
  if (deadline !== undefined && deadlines.delete(deadline)) refreshAlarm();
}

/** `expire` is called once the file has gone for --test-timeout with no step under way. It must end the file. */
export function limitTimeBetweenSteps(expire: () => void): void {
  if (timeout === 0) return;
  ofFile = { at: 0, expire };
  refreshAlarm();
}
