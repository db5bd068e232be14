// What reporters are given.
import type { Problem, Verdict } from "../events.ts";

export interface Result extends Verdict {
  readonly name: string;
  readonly isSuite: boolean;
  /** Its subtests, and what it printed between them. */
  readonly contents: readonly Item[];
}

/** A string is output, in whole lines. */
export type Item = Result | string;

export interface Summary {
  // These are Node's counts.
  tests: number;
  suites: number;
  pass: number;
  fail: number;
  cancelled: number;
  skipped: number;
  todo: number;
  durationMs: number;

  files: number;
  hasFailed: boolean;
  wasInterrupted: boolean;
  /** How much of `durationMs` the virtual clock would save, if that is most of it. */
  asleepMs: number | undefined;
  /** What --explore did, in lines. */
  searchLines: string[];
}

/** Each method gives the text to write next. */
export interface Reporter {
  begin(): string;
  /** What follows is of this file, whose path is absolute. It is not called for a file that is run by itself. */
  file(path: string): string;
  item(item: Item): string;
  warning(problem: Problem): string;
  end(summary: Summary): string;
}

export function subtestsOf({ contents }: Result): Result[] {
  return contents.filter((item) => typeof item !== "string");
}

/** As in Node, neither a skipped test nor one that is still to do can fail a run. */
export function failsRun({ outcome, skip, todo }: Result): boolean {
  return outcome !== "passed" && skip === undefined && todo === undefined;
}

/** Whether it has something to say beyond that a subtest failed, or that its parent did. */
export function hasOwnProblem({ problems }: Result): boolean {
  return problems.some(({ type }) => type !== "subtestsFailed" && type !== "cancelledByParent");
}

export function countLines({ tests, suites, pass, fail, cancelled, skipped, todo, durationMs }: Summary): string[] {
  const counts = { tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: durationMs.toFixed(3) };
  return Object.entries(counts).map(([name, count]) => `${name} ${count}`);
}
