// Works out from the stack whose call this is: the nearest lines of the user's own code, and the package in between.
import { addPlace, locate, type Site } from "native:diagnostics";
import { captureSite, type Frame, resolveSite } from "../errors/stack.ts";
import { type List, newList, SafeMap } from "../internal/primordials.ts";
import { isExempt, makesPromise, packageOf, toSite } from "./sites.ts";

export const UNKNOWN_PLACE = 0;

const MOST_CALLERS = 3;
/** Each frame costs, so look first only as far as a user's own call to a timer function, and its callers. */
const NEAR_FRAMES = 20;
const ALL_FRAMES = 200;
/** Recursion can make any number of different stacks. */
const MOST_KNOWN_STACKS = 4096;
/** In one callback, for one package. A hot loop then runs at full speed. */
const MOST_ENTRIES = 1000;

interface Caller {
  readonly place: number;
  readonly hasSite: boolean;
  /** The package furthest down the stack, which is the one that the user's code would have called. */
  readonly outerPackage: string;
}

function hasLine(frames: List<Frame>, { file, line }: Frame): boolean {
  for (let index = 0; index < frames.length; index++) {
    if (frames[index].line === line && frames[index].file === file) return true;
  }
  return false;
}

/** The user's nearest line and its callers, without those that would tell the reader nothing new. */
function usersFrames(frames: Frame[]): List<Frame> {
  const own = newList<Frame>();
  for (let index = 0; index < frames.length && own.length <= MOST_CALLERS; index++) {
    const frame = frames[index];
    if (packageOf(frame.file) !== "" || hasLine(own, frame) || (own.length > 0 && makesPromise(frame))) continue;
    own[own.length] = frame;
  }
  return own;
}

function readCaller(frames: Frame[]): Caller {
  let inPackages = 0;
  while (inPackages < frames.length && packageOf(frames[inPackages].file) !== "") inPackages++;
  const own = usersFrames(frames);
  const hasSite = own.length > 0;
  const callers = newList<Site>();
  let exempt = false;
  for (let index = 0; index < own.length; index++) {
    if (index > 0) callers[callers.length] = toSite(own[index]);
    exempt ||= isExempt(own[index]);
  }
  const place = addPlace({
    site: hasSite ? toSite(own[0]) : undefined,
    package: inPackages > 0 ? packageOf(frames[0].file) : "",
    packageSite: inPackages > 0 ? toSite(frames[0]) : undefined,
    callers: callers as Site[],
    exempt,
  });
  return { place, hasSite, outerPackage: inPackages > 0 ? packageOf(frames[inPackages - 1].file) : "" };
}

/** By the engine's text of a stack. */
const callers = new SafeMap<string, Caller>();

function callerWithin(frames: number, above: unknown): Caller {
  const stack = captureSite(above, frames).stack ?? "";
  let caller = callers.get(stack);
  if (caller === undefined) {
    caller = readCaller(resolveSite({ stack }));
    if (callers.size === MOST_KNOWN_STACKS) callers.clear();
    callers.set(stack, caller);
  }
  return caller;
}

/**
 * The user's line that has used each package in the running callback, or UNKNOWN_PLACE if several have.
 *
 * The engine tells nothing of which `await` led to a promise job. So when a package arms its first timer from one, as a
 * retry library does after a failure, this is the only trace of the line that set it going.
 */
const entries = new SafeMap<string, { place: number; uses: number }>();

export function forgetEntries(): void {
  if (entries.size > 0) entries.clear();
}

/** Beneath noteEntry() are the import's getter and then its user. */
function userOfImport(): number {
  return callerWithin(2, noteEntry).place;
}

function noteEntry(packageName: string): void {
  const entry = entries.get(packageName);
  if (entry === undefined) {
    entries.set(packageName, { place: userOfImport(), uses: 1 });
  } else if (entry.place !== UNKNOWN_PLACE) {
    if (++entry.uses > MOST_ENTRIES || userOfImport() !== entry.place) entry.place = UNKNOWN_PLACE;
  }
}

/** Gives the getter for an import, which notes each use if the user's code imports it from a package. */
export function watchImport(get: () => unknown, importer: string, exporter: string): () => unknown {
  const packageName = packageOf(exporter);
  if (packageName === "" || packageOf(importer) !== "") return get;
  return () => {
    noteEntry(packageName);
    return get();
  };
}

/** The recorder's id for the place of the running call to `hook`. */
export function placeOf(hook: unknown): number {
  let caller = callerWithin(NEAR_FRAMES, hook);
  if (!caller.hasSite) caller = callerWithin(ALL_FRAMES, hook);
  if (caller.hasSite) return caller.place;
  return locate(caller.place, entries.get(caller.outerPackage)?.place ?? UNKNOWN_PLACE);
}
