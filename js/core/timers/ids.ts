// Numeric ids for timers and immediates. A handle gets one only when asked, and no id is ever used twice.
import { defineHidden, SafeMap } from "../internal/primordials.ts";

const ID = Symbol("id");

interface Identified {
  [ID]?: number;
}

/** Only handles that are still to run, so that a finished one can be collected. */
let pending = new SafeMap<number, object>();
let lastId = 0;

// Each table that a Map has outgrown points to the next, so one stale pointer, which the collector cannot rule out, keeps
// them all. Moving to a new Map now and then ends that chain.
const DELETIONS_PER_MAP = 256;
let deletions = 0;

function renewMap(): void {
  const renewed = new SafeMap<number, object>();
  pending.forEach((handle, id) => {
    renewed.set(id, handle);
  });
  pending = renewed;
  deletions = 0;
}

export function idOf(handle: object): number {
  if ((handle as Identified)[ID] === undefined) defineHidden(handle, ID, ++lastId);
  return (handle as Identified)[ID] as number;
}

export function rememberId(handle: object): void {
  pending.set(idOf(handle), handle);
}

export function forgetId(handle: object): void {
  if (++deletions > DELETIONS_PER_MAP + pending.size) renewMap();
  pending.delete(idOf(handle));
}

/** The pending handle with this id, given as a number or exactly as that number prints. */
export function findById(id: unknown): object | undefined {
  if (typeof id === "number") return pending.get(id);
  return typeof id === "string" && `${+id}` === id ? pending.get(+id) : undefined;
}
