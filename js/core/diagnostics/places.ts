// Works out from the stack whose call this is: the nearest line of the user's own code, and the package in between.
import { captureSite, type Frame, resolveSite } from "../errors/stack.ts";
import { max, regExpExec, SafeMap, stringSlice, uncurry } from "../internal/primordials.ts";
import { addPlace, layout, type Site, send, UNKNOWN_PLACE } from "./native.ts";

const trim = uncurry(String.prototype.trim);
const { set } = Reflect;

/** Each frame costs, so look first only as far as a user's own call to a timer function. */
const NEAR_FRAMES = 6;
const ALL_FRAMES = 200;
/** Recursion can make any number of different stacks. */
const MOST_KNOWN_STACKS = 4096;
const LONGEST_SOURCE = 160;
/** In one callback, for one package. A hot loop then runs at full speed. */
const MOST_ENTRIES = 1000;

const PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/s;

interface Caller {
  readonly place: number;
  readonly hasSite: boolean;
  /** The package furthest down the stack, which is the one that the user's code would have called. */
  readonly outerPackage: string;
}

function packageOf(file: string): string {
  return regExpExec(PACKAGE, file)?.[1] ?? "";
}

function toSite({ file, line, column, sourceLine }: Frame): Site {
  let source = trim(sourceLine);
  if (source.length > LONGEST_SOURCE) {
    const start = max(0, column - LONGEST_SOURCE / 2);
    const end = start + LONGEST_SOURCE;
    source = `${start > 0 ? "…" : ""}${trim(stringSlice(sourceLine, start, end))}${end < sourceLine.length ? "…" : ""}`;
  }
  return { file, line, column, source };
}

function readCaller(frames: Frame[]): Caller {
  let inPackages = 0;
  while (inPackages < frames.length && packageOf(frames[inPackages].file) !== "") inPackages++;
  const hasSite = inPackages < frames.length;
  const site = hasSite ? toSite(frames[inPackages]) : undefined;
  if (inPackages === 0) return { place: addPlace(site, "", undefined), hasSite, outerPackage: "" };
  const place = addPlace(site, packageOf(frames[0].file), toSite(frames[0]));
  return { place, hasSite, outerPackage: packageOf(frames[inPackages - 1].file) };
}

/** By the engine's text of a stack. */
const callers = new SafeMap<string, Caller>();

function callerWithin(frames: number, above: unknown): Caller {
  // The limit is the script's to change, and some set it to zero.
  const { stackTraceLimit } = Error;
  let stack: string;
  try {
    set(Error, "stackTraceLimit", frames);
    stack = captureSite(above).stack ?? "";
  } finally {
    set(Error, "stackTraceLimit", stackTraceLimit);
  }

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
  return send(layout.LOCATE, 0, caller.place, entries.get(caller.outerPackage)?.place);
}
