// Numeric ids for timers and immediates. A handle gets one only when asked, and no id is ever used twice.
import { defineHidden, SafeMap } from "../internal/primordials.ts";

const ID = Symbol("id");

interface Identified {
  [ID]?: number;
}

// Each table that a Map has outgrown keeps its entries and points to the next table, so one stale pointer, which the
// collector cannot rule out, keeps them all. So a handle is held through an entry that can be emptied, and moving to a new
// Map now and then ends the chain. Pinned by tests/cases/timers/finished-timer-is-collected.cjs.
interface Entry {
  handle: object | undefined;
}

/** Only handles that are still to run, so that a finished one can be collected. */
let pending = new SafeMap<number, Entry>();
let lastId = 0;

const DELETIONS_PER_MAP = 256;
let deletions = 0;

function renewMap(): void {
  const renewed = new SafeMap<number, Entry>();
  pending.forEach((entry, id) => {
    renewed.set(id, entry);
  });
  pending = renewed;
  deletions = 0;
}

export function idOf(handle: object): number {
  if ((handle as Identified)[ID] === undefined) defineHidden(handle, ID, ++lastId);
  return (handle as Identified)[ID] as number;
}

export function rememberId(handle: object): void {
  const id = idOf(handle);
  if (!pending.has(id)) pending.set(id, { handle });
}

export function forgetId(handle: object): void {
  if (++deletions > DELETIONS_PER_MAP + pending.size) renewMap();
  const id = idOf(handle);
  const entry = pending.get(id);
  pending.delete(id);
  if (entry) entry.handle = undefined;
}

/** The pending handle with this id, given as a number or exactly as that number prints. */
export function findById(id: unknown): object | undefined {
  if (typeof id === "number") return pending.get(id)?.handle;
  return typeof id === "string" && `${+id}` === id ? pending.get(+id)?.handle : undefined;
}
