// What a file's tests tell whoever reports on them. It is plain data, since it may cross to another process as JSON.

export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text of the line. */
  readonly source: string;
  /** Where in `source` to point, from 0, if that is known. */
  readonly caret?: number;
  readonly functionName?: string;
}

/** A sentence about a problem, such as where the test was waiting, and the lines that it is about. */
export interface Clue {
  readonly text: string;
  readonly places: readonly Place[];
}

export interface Problem {
  /** Node's `failureType`, or one of tickloop's own. */
  readonly type: string;
  readonly message: string;
  /** Where it happened, innermost first. */
  readonly frames?: readonly Place[];
  readonly clues?: readonly Clue[];
  readonly advice?: string;
  /** Under --explore: the lines that say which schedule brought it about, and how to replay that. */
  readonly finding?: string;
  // The rest is for something that was thrown.
  readonly name?: string;
  readonly code?: string;
  readonly operator?: string;
  readonly actual?: string;
  readonly expected?: string;
  /** Its other properties, each as "name: value". */
  readonly properties?: readonly string[];
  readonly causes?: readonly Problem[];
}

export interface Verdict {
  readonly outcome: "passed" | "failed" | "cancelled";
  /** Each is the reason that was given, which may be empty. */
  readonly skip?: string;
  readonly todo?: string;
  readonly expectedFailure?: string;
  readonly durationMs: number;
  readonly problems: readonly Problem[];
  readonly diagnostics: readonly string[];
  /** Where the test was declared. Only one that did not pass has it. */
  readonly location?: Place;
}

/** The `parent` of a test at the top level. */
export const FILE_ID = 0;

export const INTERRUPTED = "The run was interrupted";

/** How far --explore has come with a file. The other events are those of one run: the failing one, or else the first. */
export interface Search {
  readonly runs: number;
  readonly ranOut: boolean;
  readonly hadOutsiders: boolean;
  /** What to say if the file fails. */
  readonly finding: string;
}

export type TestEvent =
  | ({ type: "search" } & Search)
  | { type: "declared"; id: number; parent: number; name: string; isSuite: boolean }
  /** A filter has left it out. */
  | { type: "withdrawn"; id: number }
  | { type: "started"; id: number }
  | { type: "finished"; id: number; verdict: Verdict }
  /** Something that belongs to no test. */
  | { type: "failure"; problem: Problem }
  | { type: "warning"; problem: Problem }
  /** Why the file is about to end, whatever tests are left. */
  | { type: "aborted"; problem: Problem }
  | { type: "closing"; activeMs: number; asleepMs: number; modules: string[] };

/** What cli/test_worker.cpp adds. */
export type WorkerEvent =
  | { type: "deadline"; inMs: number }
  | { type: "stuck"; places: Place[] }
  | { type: "crashed"; report: string }
  | { type: "ended"; status: number; isSpent: boolean };
