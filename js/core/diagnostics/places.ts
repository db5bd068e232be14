// Works out from the stack whose call this is: the nearest lines of the user's own code, and the package in between.
import { addPlace, locate } from "native:diagnostics";
import type { Awaiter } from "../async/call.ts";
import { current } from "../async/current.ts";
import { framesOf } from "../errors/format.ts";
import { captureSite, type Frame } from "../errors/stack.ts";
import { awaitHooks } from "./hooks.ts";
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

/** The user's nearest line and its callers, without those that would tell the reader nothing new. */
function usersFrames(frames: Frame[]): Frame[] {
  const own: Frame[] = [];
  for (const frame of frames) {
    const isRepeat = own.some(({ file, line }) => line === frame.line && file === frame.file);
    if (packageOf(frame.file) !== "" || isRepeat || (own.length > 0 && makesPromise(frame))) continue;
    if (own.push(frame) > MOST_CALLERS) break;
  }
  return own;
}

function readCaller(frames: Frame[], isInThenable: boolean): Caller {
  const pastPackages = frames.findIndex(({ file, isAsync }) => isAsync || packageOf(file) === "");
  const inPackages = pastPackages < 0 ? frames.length : pastPackages;
  const own = usersFrames(frames);
  // A site is on the stack, or is the await that has set a thenable going. Any other await can still be a caller.
  const hasSite = own.length > 0 && (!own[0].isAsync || isInThenable);
  const callers = own.map(toSite);
  const site = hasSite ? callers.shift() : undefined;
  const place = addPlace({
    site,
    package: inPackages > 0 ? packageOf(frames[0].file) : "",
    packageSite: inPackages > 0 ? toSite(frames[0]) : undefined,
    callers: callers.slice(0, MOST_CALLERS),
    exempt: own.some(isExempt),
  });
  return { place, hasSite, outerPackage: inPackages > 0 ? packageOf(frames[inPackages - 1].file) : "" };
}

/** By the engine's text of a stack, and the places of its awaiters. */
const knownStacks = new Map<string, Caller>();

function callerWithin(frames: number, above: unknown, awaiters?: Awaiter): Caller {
  const site = captureSite(above, frames);
  const isInThenable = awaiters !== undefined && awaiters === awaitHooks.thenableAwait;
  let key = (isInThenable ? "then\n" : "") + (site.stack ?? "");
  for (let awaiter = awaiters; awaiter !== undefined; awaiter = awaiter.next) {
    key += `\n${awaiter.origin.sourceId}:${awaiter.site}`;
  }
  let caller = knownStacks.get(key);
  if (caller === undefined) {
    caller = readCaller(framesOf(site, awaiters), isInThenable);
    if (knownStacks.size === MOST_KNOWN_STACKS) knownStacks.clear();
    knownStacks.set(key, caller);
  }
  return caller;
}

/**
 * The user's line that has used each package in the running callback, or UNKNOWN_PLACE if several have.
 *
 * The engine tells nothing of which `await` led to a promise job. So when a package arms its first timer from one, as a
 * retry library does after a failure, this is the only trace of the line that set it going.
 */
const entries = new Map<string, { place: number; uses: number }>();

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
  const awaiters = awaitHooks.thenableAwait ?? current.call?.awaiters();
  let caller = callerWithin(NEAR_FRAMES, hook, awaiters);
  if (!caller.hasSite) caller = callerWithin(ALL_FRAMES, hook, awaiters);
  if (caller.hasSite) return caller.place;
  return locate(caller.place, entries.get(caller.outerPackage)?.place ?? UNKNOWN_PLACE);
}
