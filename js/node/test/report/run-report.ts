// Counts a run's results, and hands them to each reporter and its destination.
import { cwd } from "native:process";
import { destinations, realTime, reporters } from "native:testing";
import { native as output, usesColour } from "../../../core/process/output.ts";
import defer * as fsModule from "../../fs.ts";
import defer * as paths from "../../path.ts";
import defer * as processModule from "../../process.ts";
import type { Problem } from "../events.ts";
import defer * as dot from "./dot.ts";
import type { Sink } from "./file-report.ts";
import defer * as junit from "./junit.ts";
import { failsRun, type Item, type Reporter, type Result, type Summary, subtestsOf } from "./results.ts";
import defer * as spec from "./spec.ts";
import { type Surface, surfaceWith } from "./style.ts";
import defer * as tap from "./tap.ts";

/** Writes to the standard output or error. */
export type Print = (fd: number, text: string) => void;

interface Destination {
  readonly reporter: Reporter;
  write(text: string): void;
  close(): void;
}

interface Files {
  mkdirSync(path: string, options: object): unknown;
  openSync(path: string, flags: string): number;
  appendFileSync(fd: number, text: string): void;
  closeSync(fd: number): void;
}

const LEAST_WORTH_SAVING_MS = 200;
const COUNTED_AS = { passed: "pass", failed: "fail", cancelled: "cancelled" } as const;
const CHOSEN = reporters.length === 0 ? ["spec"] : reporters;
const STREAMS: Record<string, number | undefined> = { stdout: 1, stderr: 2 };
const REPORTERS: Record<string, (surface: Surface) => Reporter> = {
  spec: (surface) => new spec.SpecReporter(surface),
  dot: (surface) => new dot.DotReporter(surface),
  tap: (surface) => new tap.TapReporter(surface),
  junit: (surface) => new junit.JunitReporter(surface),
};

export function surfaceOf(fd: number): Surface {
  const forced = processModule.default.env.FORCE_COLOR;
  const hasColour = forced === undefined ? usesColour(fd === 1 ? "log" : "error") : !/^(?:0|false)$/.test(forced);
  return surfaceWith(hasColour, cwd());
}

function openDestination(name: string, target: string, print: Print): Destination {
  if (!Object.hasOwn(REPORTERS, name)) throw new TypeError(`There is no test reporter called "${name}"`);
  const stream = Object.hasOwn(STREAMS, target) ? STREAMS[target] : undefined;
  if (stream !== undefined) {
    return { reporter: REPORTERS[name](surfaceOf(stream)), write: (text) => print(stream, text), close() {} };
  }
  // Taken now, since a test may mock them.
  const { mkdirSync, openSync, appendFileSync, closeSync } = fsModule.default as unknown as Files;
  mkdirSync(paths.default.dirname(target), { recursive: true });
  const fd = openSync(target, "w");
  const reporter = REPORTERS[name](surfaceWith(false, cwd()));
  return { reporter, write: (text) => appendFileSync(fd, text), close: () => closeSync(fd) };
}

/** Those of the chosen reporters that write to a terminal. */
export function reportersOnTerminal(): string[] {
  return CHOSEN.filter((_, index) => output.isTerminal(STREAMS[destinations[index] ?? "stdout"] ?? -1));
}

export class RunReport implements Sink {
  readonly summary: Summary = {
    tests: 0,
    suites: 0,
    pass: 0,
    fail: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    durationMs: 0,
    files: 0,
    hasFailed: false,
    wasInterrupted: false,
    asleepMs: undefined,
    searchLines: [],
  };
  readonly #startedAt = realTime();
  readonly #destinations: Destination[];

  /** Throws if a destination cannot be written. */
  constructor(print: Print) {
    this.#destinations = CHOSEN.map((name, index) => openDestination(name, destinations[index] ?? "stdout", print));
    this.#tell((reporter) => reporter.begin());
  }

  file(path: string): void {
    this.summary.files++;
    this.#tell((reporter) => reporter.file(path));
  }

  item(item: Item): void {
    if (typeof item !== "string") this.#count(item);
    this.#tell((reporter) => reporter.item(item));
  }

  warning(problem: Problem): void {
    this.#tell((reporter) => reporter.warning(problem));
  }

  /** @param asleepShare The part of their time that the files spent waiting for timers. */
  end(asleepShare: number): void {
    const { summary } = this;
    summary.durationMs = realTime() - this.#startedAt;
    const asleepMs = asleepShare * summary.durationMs;
    if (asleepShare > 0.5 && asleepMs > LEAST_WORTH_SAVING_MS) summary.asleepMs = asleepMs;
    this.#tell((reporter) => reporter.end(summary));
    for (const destination of this.#destinations) destination.close();
  }

  #tell(say: (reporter: Reporter) => string): void {
    for (const { reporter, write } of this.#destinations) {
      const text = say(reporter);
      if (text !== "") write(text);
    }
  }

  #count(result: Result): void {
    const { summary } = this;
    for (const subtest of subtestsOf(result)) this.#count(subtest);
    summary.hasFailed ||= failsRun(result);
    summary[result.isSuite ? "suites" : "tests"]++;
    if (result.isSuite) return;
    if (result.skip !== undefined) summary.skipped++;
    else if (result.todo !== undefined) summary.todo++;
    else summary[COUNTED_AS[result.outcome]]++;
  }
}
