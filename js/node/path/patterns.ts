// Glob patterns, for path.matchesGlob(), fs.glob() and what fs.watch() ignores.
import { GLOBSTAR, Minimatch, type MinimatchOptions, type ParseReturnFiltered } from "minimatch";

export type Pattern = Minimatch;
/** What one name in a path must match: that very name, a wildcard, or any number of names. */
export type Segment = ParseReturnFiltered;

export const ANY_NAMES: typeof GLOBSTAR = GLOBSTAR;

/** As in Node, a backslash separates names, and a leading "!" or "#" is only a character. */
const DIALECT: MinimatchOptions = {
  platform: "linux",
  nocomment: true,
  nonegate: true,
  optimizationLevel: 2,
  windowsPathsNoEscape: true,
};

export function compile(pattern: string, options?: MinimatchOptions): Pattern {
  return new Minimatch(pattern, { ...DIALECT, ...options });
}
