// --test-timeout, in real time. One alarm serves every step, and the file itself while it has none.
import { onDeadline, realTime, setDeadline, timeout } from "native:testing";
import { MAX_DELAY } from "../../core/timers/delay.ts";
import { TimerQueue } from "./timer-queue.ts";

/** What a file gets, on the script's clock, to wind down after its tests. */
export const GRACE_MS = 1000;

export interface Deadline {
  readonly id: number;
  runAt: number;
  expire(): void;
}

const deadlines = new TimerQueue<Deadline>();
let lastId = 0;
let ofFile: Deadline | undefined;
let hasAlarm = false;

function earliest(): Deadline | undefined {
  return deadlines.timers[0] ?? ofFile;
}

function ring(): void {
  const next = earliest();
  if (next !== undefined && next.runAt <= realTime()) next.expire();
  setDeadline(earliest()?.runAt);
}

function refreshAlarm(): void {
  if (!hasAlarm) onDeadline(ring);
  hasAlarm = true;
  if (ofFile !== undefined) ofFile.runAt = realTime() + timeout + GRACE_MS;
  setDeadline(earliest()?.runAt);
}

/** Gives undefined if there is no --test-timeout. `expire` must lead to removeDeadline(). */
export function addDeadline(limitMs: number, expire: () => void): Deadline | undefined {
  if (timeout === 0) return undefined;
  const deadline = { id: ++lastId, runAt: realTime() + Math.min(limitMs, MAX_DELAY), expire };
  deadlines.add(deadline);
  refreshAlarm();
  return deadline;
}

/** It never comes any sooner. */
export function postponeDeadline(deadline: Deadline | undefined, until: number): void {
  if (deadline === undefined || deadline.runAt >= until || !deadlines.remove(deadline)) return;
  deadline.runAt = until;
  deadlines.add(deadline);
  refreshAlarm();
}

export function removeDeadline(deadline: Deadline | undefined): void {
  if (deadline !== undefined && deadlines.remove(deadline)) refreshAlarm();
}

/** `expire` is called once the file has gone for --test-timeout with no step under way. It must end the file. */
export function limitTimeBetweenSteps(expire: () => void): void {
  if (timeout === 0) return;
  ofFile = { id: 0, runAt: 0, expire };
  refreshAlarm();
}
