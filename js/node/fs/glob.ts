// glob(): finds the paths that match some patterns, and lists only the folders that could hold one.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateObject, validateString } from "../../core/internal/validate.ts";
import { ANY_NAMES, compile, type Segment } from "../path/patterns.ts";
import paths from "../path.ts";
import { booleanOption, type Options, pathText, toPath } from "./arguments.ts";
import { constants } from "./constants.ts";
import { appendName, Dirent, type Listed, typeOf } from "./dirent.ts";
import { codeOf } from "./errors.ts";
import { list } from "./folders.ts";
import { statusIfKnown, statusIfThere } from "./metadata.ts";
import { runAsPromise, type Step, type Steps } from "./tasks.ts";

type Match = string | Dirent;

/** What is left of a pattern. Patterns are chains of these, so that a set can tell one place in a pattern from another. */
interface Rest {
  segment: Segment;
  next: Rest | undefined;
}

/** A path, as the results spell it, and all that could still match beneath it. */
interface Visit {
  path: string;
  rests: Set<Rest>;
  /** Known if it came from a listing. */
  type?: number;
  /** The folder that it was listed in. */
  parent?: Visit;
  /** Its device and inode, once a link has made that matter. */
  identity?: string;
}

function chain(segments: Segment[]): Rest | undefined {
  return segments.reduceRight<Rest | undefined>((next, segment) => ({ segment, next }), undefined);
}

/** A final slash leaves an empty segment, which asks for a folder. */
function meansFolder(rest: Rest | undefined): boolean {
  return rest !== undefined && rest.next === undefined && rest.segment === "";
}

/** What cannot be read matches nothing. But a script is told when it is its host that refuses. */
function* ifReadable<Result>(step: Step<Result>): Steps<Result | undefined> {
  try {
    return yield* step;
  } catch (error) {
    if (codeOf(error) === "ERR_ACCESS_DENIED") throw error;
    return undefined;
  }
}

function toStrings(given: unknown[], name: string): string[] {
  for (const [index, item] of given.entries()) validateString(item, `${name}[${index}]`);
  return given as string[];
}

class Search {
  readonly #cwd: string;
  readonly #withFileTypes: boolean;
  readonly #followsLinks: boolean;
  readonly #refuses: ((entry: Match) => unknown) | undefined;
  readonly #exclusions: { isAbsolute: boolean; pattern: ReturnType<typeof compile> }[] = [];
  /** The next is at the back. */
  readonly #waiting: Visit[] = [];
  readonly #reported = new Set<string>();
  #matches: Match[] = [];

  /** `usualCwd` shows in the `parentPath` of each entry, which in Node is relative for the sync form only. */
  constructor(patterns: unknown, usualCwd: string, given: unknown = {}) {
    validateObject(given, "options");
    const { cwd, exclude, withFileTypes } = given as Options;
    this.#cwd = pathText(toPath(cwd ?? usualCwd, "options.cwd"));
    this.#withFileTypes = Boolean(withFileTypes);
    this.#followsLinks = booleanOption(given, "followSymlinks", false);
    if (Array.isArray(exclude)) {
      for (const text of toStrings(exclude, "options.exclude")) {
        const pattern = compile(paths.normalize(text).replace(/(?<=.)\/$/, ""));
        this.#exclusions.push({ isAbsolute: paths.isAbsolute(text), pattern });
      }
    } else if (typeof exclude === "function") {
      this.#refuses = exclude as (entry: Match) => unknown;
    } else if (exclude !== undefined && exclude !== null) {
      throw invalidArgType("options.exclude", "of type function or string[]", exclude);
    }

    if (!Array.isArray(patterns)) validateString(patterns, "patterns");
    const texts = Array.isArray(patterns) ? toStrings(patterns, "patterns") : [patterns];
    const starts = new Map<string, Visit>();
    for (const segments of texts.flatMap((text) => compile(text).set)) {
      const isAbsolute = segments.length > 1 && segments[0] === "";
      const rest = chain(isAbsolute ? segments.slice(1) : segments);
      if (rest !== undefined) this.#expect(starts, isAbsolute ? "/" : ".", rest);
    }
    this.#waiting.push(...starts.values());
  }

  get isDone(): boolean {
    return this.#waiting.length === 0;
  }

  /** Looks in one more folder, and gives what it finds there. */
  *next(): Steps<Match[]> {
    const visit = this.#waiting.pop() as Visit;
    const inner = new Map<string, Visit>();
    const needListing: Rest[] = [];
    this.#matches = [];
    for (const rest of visit.rests) {
      if (typeof rest.segment === "string") yield* this.#takeName(visit, rest.segment, rest.next, inner);
      else needListing.push(rest);
      if (rest.segment === ANY_NAMES) yield* this.#takeNoNames(visit, rest.next, inner);
    }
    const entries = needListing.length === 0 ? [] : yield* ifReadable(list(this.#located(visit.path)));
    for (const entry of entries ?? []) yield* this.#takeEntry(visit, entry, needListing, inner);
    for (const next of inner.values()) this.#waiting.push(next);
    return this.#matches;
  }

  #located(path: string): string {
    return paths.isAbsolute(path) ? path : paths.join(this.#cwd, path);
  }

  #expect(visits: Map<string, Visit>, path: string, rest: Rest, type?: number, parent?: Visit): void {
    const visit = visits.get(path) ?? { path, rests: new Set(), type, parent };
    visits.set(path, visit);
    visit.rests.add(rest);
  }

  #direntOf(path: string, type: number): Dirent {
    const located = this.#located(path);
    return new Dirent(paths.basename(located), type, paths.dirname(located));
  }

  #report(path: string, type: number): void {
    if (this.#reported.has(path)) return;
    this.#reported.add(path);
    this.#matches.push(this.#withFileTypes ? this.#direntOf(path, type) : path);
  }

  #isExcluded(path: string, type: number): boolean {
    if (this.#exclusions.length === 0) return false;
    const absolute = paths.resolve(this.#cwd, path);
    const relative = paths.relative(this.#cwd, absolute);
    // With the slash, "a/**" takes in the folder "a" itself. A file of that name stays.
    const end = type === constants.UV_DIRENT_FILE ? "" : "/";
    return this.#exclusions.some(({ isAbsolute, pattern }) => pattern.match((isAbsolute ? absolute : relative) + end));
  }

  /** As in Node, the function gets the name of what "**" meets, and the path of what another segment goes into. */
  #isRefused(shown: string, path: string, type: number): boolean {
    return Boolean(this.#refuses?.(this.#withFileTypes ? this.#direntOf(path, type) : shown));
  }

  *#typeOf(path: string): Steps<number | undefined> {
    const status = yield* ifReadable(statusIfThere(this.#located(path), false));
    return status && typeOf(status);
  }

  /** A plain name needs no listing, so it may lead through a link, or through a folder that cannot be read. */
  *#takeName(visit: Visit, name: string, next: Rest | undefined, inner: Map<string, Visit>): Steps<void> {
    const path = paths.join(visit.path, name);
    if (path === "." && next === undefined && name !== "..") return;
    if (next === undefined) {
      const type = yield* this.#typeOf(path);
      const isFound = type !== undefined && (name !== "" || type !== constants.UV_DIRENT_FILE);
      if (isFound && !this.#isExcluded(path, type)) this.#report(path, type);
      return;
    }
    if (this.#isExcluded(path, constants.UV_DIRENT_DIR)) return;
    if (name === "." || name === "") {
      visit.rests.add(next);
    } else if (!this.#isRefused(path, path, constants.UV_DIRENT_DIR)) {
      this.#expect(inner, path, next);
    }
  }

  /** "**" may stand for no name at all. Where a name follows it, the listing deals with that. */
  *#takeNoNames(visit: Visit, next: Rest | undefined, inner: Map<string, Visit>): Steps<void> {
    if (next?.segment === "..") yield* this.#takeName(visit, "..", next.next, inner);
    if (next !== undefined && !meansFolder(next)) return;
    const type = visit.type ?? (yield* this.#typeOf(visit.path));
    if (type !== undefined && (next === undefined || type !== constants.UV_DIRENT_FILE)) this.#report(visit.path, type);
  }

  /** A link to a folder that the search is already inside would lead round for ever. */
  *#leadsToNewFolder(link: string, from: Visit): Steps<boolean> {
    const target = yield* statusIfKnown(this.#located(link), true);
    if (!target?.isDirectory()) return false;
    for (let visit: Visit | undefined = from; visit !== undefined; visit = visit.parent) {
      if (visit.identity === undefined) {
        const status = yield* statusIfKnown(this.#located(visit.path), true);
        visit.identity = `${status?.dev}:${status?.ino}`;
      }
      if (visit.identity === `${target.dev}:${target.ino}`) return false;
    }
    return true;
  }

  *#takeEntry(visit: Visit, { name: listed, type }: Listed, rests: Rest[], inner: Map<string, Visit>): Steps<void> {
    const name = listed as string;
    const path = appendName(visit.path, name);
    if (this.#isExcluded(path, type)) return;
    const isLink = type === constants.UV_DIRENT_LINK;
    const isFolder =
      type === constants.UV_DIRENT_DIR ||
      (isLink && this.#followsLinks && (yield* this.#leadsToNewFolder(path, visit)));

    for (const rest of rests) {
      const spans = rest.segment === ANY_NAMES;
      const wanted = spans ? rest.next : rest;
      const fits = wanted !== undefined && matches(wanted.segment, name);
      const passes = spans && !name.startsWith(".");
      if (!fits && !passes) continue;
      if (spans && this.#isRefused(name, path, type)) continue;
      if (passes && isFolder) this.#expect(inner, path, rest, type, visit);
      else if (passes && wanted === undefined) this.#report(path, type);
      if (!fits) continue;
      if (wanted.next === undefined) this.#report(path, type);
      else if (isFolder && !this.#isRefused(path, path, type)) this.#expect(inner, path, wanted.next, type, visit);
    }
  }
}

function matches(segment: Segment, name: string): boolean {
  return typeof segment === "object" ? segment.test(name) : segment === name;
}

function* findAll(search: Search): Steps<Match[]> {
  const found: Match[][] = [];
  while (!search.isDone) found.push(yield* search.next());
  return found.flat();
}

export function glob(patterns: unknown, options?: unknown): Steps<Match[]> {
  return findAll(new Search(patterns, paths.resolve(), options));
}

export function globSync(patterns: unknown, options?: unknown): Steps<Match[]> {
  return findAll(new Search(patterns, ".", options));
}

export async function* iterateMatches(patterns: unknown, options?: unknown): AsyncGenerator<Match> {
  const search = new Search(patterns, paths.resolve(), options);
  while (!search.isDone) yield* await runAsPromise(() => search.next());
}
