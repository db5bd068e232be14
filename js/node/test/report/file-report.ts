// Builds one file's results from its events, and accounts for the tests that it left unfinished.
import { FILE_ID, type Problem, type TestEvent, type Verdict } from "../events.ts";
import { failsRun, type Item, type Result } from "./results.ts";

/** Where a file's results go, in order. */
export interface Sink {
  item(item: Item): void;
  warning(problem: Problem): void;
}

interface Entry {
  readonly name: string;
  readonly isSuite: boolean;
  readonly parent: Entry | undefined;
  readonly children: number[];
  /** Subtests in the order in which they started, and output between them. */
  readonly contents: (Entry | string)[];
  readonly runningChildren: Set<Entry>;
  hasStarted: boolean;
  verdict: Verdict | undefined;
}

const MOST_NAMES = 50;
const NOT_FINISHED: Problem = { type: "cancelledByParent", message: "test did not finish before its file ended" };

function verdictOf(outcome: Verdict["outcome"], problems: Problem[], durationMs = 0): Verdict {
  return { outcome, problems, durationMs, diagnostics: [] };
}

function pathOf({ name, parent }: Entry): string {
  return parent === undefined ? name : `${pathOf(parent)} > ${name}`;
}

export class FileReport {
  readonly #name: string;
  readonly #sink: Sink;
  /** Those that have no verdict yet, in the order of their declaration. */
  readonly #unfinished = new Map<number, Entry>();
  /** Those of them that have started, the latest last. */
  readonly #running = new Set<Entry>();
  readonly #runningAtTop = new Set<Entry>();
  readonly #problems: Problem[] = [];
  /** Why the file ended early. */
  #cause: Problem | undefined;
  #hasResults = false;
  /** What was printed after the file had closed, such as the verdict of --fail-on-waiting. */
  #lastWords: string[] | undefined;
  hasFailed = false;
  /** Tests that have finished, for a display of progress. */
  readonly finished = { passed: 0, failed: 0 };

  /** @param name What to call the file, if it has to be reported as a test. */
  constructor(name: string, sink: Sink) {
    this.#name = name;
    this.#sink = sink;
  }

  /** The path of the test that started last, of those that are running. */
  get currentTest(): string | undefined {
    const entry = [...this.#running].at(-1);
    return entry && pathOf(entry);
  }

  accept(event: TestEvent): void {
    if (event.type === "declared") this.#declare(event.id, event.parent, event.name, event.isSuite);
    else if (event.type === "started") this.#start(this.#unfinished.get(event.id));
    else if (event.type === "finished") this.#finish(event.id, event.verdict);
    else if (event.type === "withdrawn") this.#withdraw(event.id);
    else if (event.type === "failure") this.#problems.push(event.problem);
    else if (event.type === "warning") this.#sink.warning(event.problem);
    else if (event.type === "aborted") this.#cause ??= event.problem;
    else if (event.type === "closing") this.#lastWords = [];
  }

  /** Whole lines, without the last line end. */
  addOutput(text: string): void {
    this.#lastWords?.push(text);
    // Any of the tests that run side by side may have printed it, so it goes to the one that holds them all.
    let entry: Entry | undefined;
    for (let running = this.#runningAtTop; running.size === 1; running = entry.runningChildren) [entry] = running;
    if (entry === undefined) this.#sink.item(text);
    else entry.contents.push(text);
  }

  /** As in Node, a file that has no test of its own to show is one itself, if `standsForItself`. */
  end(status: number, durationMs: number, standsForItself: boolean): void {
    if (this.#unfinished.size > 0 || this.#cause !== undefined) this.#settleUnfinished(status);
    if (status !== 0 && !this.hasFailed && this.#problems.length === 0) {
      const lines = [`The file ended with status ${status}`, ...(this.#lastWords ?? [])];
      this.#problems.push({ type: "testCodeFailure", message: lines.join("\n") });
    }
    const hasProblems = this.#problems.length > 0;
    if (!hasProblems && (this.#hasResults || !standsForItself)) return;
    const verdict = verdictOf(hasProblems ? "failed" : "passed", this.#problems, durationMs);
    this.#emit({ ...verdict, name: this.#name, isSuite: false, contents: [] });
  }

  #declare(id: number, parentId: number, name: string, isSuite: boolean): void {
    const parent = parentId === FILE_ID ? undefined : this.#unfinished.get(parentId);
    const contents = { children: [], contents: [], runningChildren: new Set<Entry>() };
    const entry = { name, isSuite, parent, ...contents, hasStarted: false, verdict: undefined };
    parent?.children.push(id);
    this.#unfinished.set(id, entry);
  }

  #start(entry: Entry | undefined): void {
    if (entry === undefined) return;
    entry.hasStarted = true;
    entry.parent?.contents.push(entry);
    this.#running.add(entry);
    this.#runningBeside(entry).add(entry);
  }

  #runningBeside({ parent }: Entry): Set<Entry> {
    return parent?.runningChildren ?? this.#runningAtTop;
  }

  #finish(id: number, verdict: Verdict): void {
    const entry = this.#unfinished.get(id);
    if (entry === undefined) return;
    if (!entry.hasStarted) this.#start(entry);
    entry.verdict = verdict;
    const isJudged = !entry.isSuite && (verdict.skip ?? verdict.todo) === undefined;
    if (isJudged) this.finished[verdict.outcome === "passed" ? "passed" : "failed"]++;
    this.#unfinished.delete(id);
    this.#running.delete(entry);
    this.#runningBeside(entry).delete(entry);
    if (entry.parent === undefined) this.#emit(this.#resultOf(entry));
  }

  #withdraw(id: number): void {
    for (const child of this.#unfinished.get(id)?.children ?? []) this.#withdraw(child);
    this.#unfinished.delete(id);
  }

  #resultOf({ name, isSuite, contents, verdict }: Entry): Result {
    const items = contents.map((item) => (typeof item === "string" ? item : this.#resultOf(item)));
    return { ...(verdict as Verdict), name, isSuite, contents: items };
  }

  #emit(result: Result): void {
    const fails = (each: Item): boolean => typeof each !== "string" && (failsRun(each) || each.contents.some(fails));
    this.#hasResults = true;
    this.hasFailed ||= fails(result);
    this.#sink.item(result);
  }

  /** There is one failure: of the test that was running or, if none was, of the file. The others are cancelled. */
  #settleUnfinished(status: number): void {
    const unfinished = [...this.#unfinished.values()];
    const cause = this.#cause ?? { type: "fileUnfinished", message: `The file ended early, with status ${status}` };
    const neverRan = unfinished.filter((entry) => !entry.hasStarted && !entry.isSuite).map(pathOf);
    const names = neverRan.slice(0, MOST_NAMES).map((name) => `"${name}"`);
    if (neverRan.length > names.length) names.push(`and ${neverRan.length - names.length} more`);
    const clues = names.length === 0 ? [] : [{ text: `These never ran: ${names.join(", ")}`, places: [] }];
    const problem = { ...cause, clues: [...(cause.clues ?? []), ...clues] };

    const latest = [...this.#running].at(-1);
    const blamed = latest?.isSuite ? undefined : latest;
    if (blamed === undefined) this.#problems.push(problem);
    for (const entry of unfinished) {
      if (!entry.hasStarted) this.#start(entry);
      entry.verdict = entry === blamed ? verdictOf("failed", [problem]) : verdictOf("cancelled", [NOT_FINISHED]);
    }
    this.#unfinished.clear();
    this.#running.clear();
    this.#runningAtTop.clear();
    for (const entry of unfinished) {
      if (entry.parent === undefined) this.#emit(this.#resultOf(entry));
    }
  }
}
