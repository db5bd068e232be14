// What is pending, and which step began it.
import { describeHandles, describeTimer } from "native:testing";
import { contextOf } from "../../core/async/kept.ts";
import type { Work as Scheduled } from "../../core/diagnostics/hooks.ts";
import { recordedIdOf } from "../../core/diagnostics/recording.ts";
import { forEachImmediate } from "../../core/timers/immediate.ts";
import { forEachTimer } from "../../core/timers/table.ts";
import { isOwnTimer } from "./own-timers.ts";
import { currentOwner, ownerIn } from "./owner.ts";
import type { Step } from "./step.ts";

export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** An entry of tickloop:diagnostics' detailed list, with its owner. */
export interface Work {
  readonly kind: string;
  readonly label: string | null;
  readonly holdsLoop: boolean;
  readonly background: boolean;
  readonly delayMs: number | null;
  readonly site: Position | null;
  readonly source: string | null;
  readonly package: string | null;
  readonly packageSite: Position | null;
  readonly callers: { site: Position; source: string | null }[];
  readonly exempt: boolean;
  readonly owner: Step | undefined;
}

/** Nothing says when a handle closes, so the closed ones are swept out once there may be this many. */
const SWEEP_AFTER = 4096;

let handleOwners = new Map<number, Step | undefined>();
let sweepAt = SWEEP_AFTER;

export function noteHandleOwner(id: number): void {
  if (handleOwners.size >= sweepAt) {
    handleOwners = new Map(describeHandles().map(([open]) => [open, handleOwners.get(open)]));
    sweepAt = 2 * handleOwners.size + SWEEP_AFTER;
  }
  handleOwners.set(id, currentOwner());
}

function parse(json: string, owner: Step | undefined): Work {
  return { ...JSON.parse(json)[0], owner };
}

/** Undefined for the runner's own timers, and for one whose only callback has begun. */
export function describeScheduled(work: Scheduled): Work | undefined {
  const json = isOwnTimer(work) ? undefined : describeTimer(recordedIdOf(work));
  return json === undefined ? undefined : parse(json, ownerIn(contextOf(work)));
}

export function pendingWork(): Work[] {
  const all = describeHandles().map(([id, json]) => parse(json, handleOwners.get(id)));
  function add(scheduled: Scheduled): void {
    const work = describeScheduled(scheduled);
    if (work !== undefined) all.push(work);
  }
  forEachTimer(add);
  forEachImmediate(add);
  return all;
}

/** The same as asking whether that list has an entry, but cheap enough for each turn. */
export function isAnythingPending(): boolean {
  let isFound = false;
  function note(scheduled: Scheduled): void {
    isFound ||= !isOwnTimer(scheduled);
  }
  forEachTimer(note);
  forEachImmediate(note);
  return isFound || describeHandles().length > 0;
}
