// The lines at the foot of a terminal that say how far a run has come, and which tests are taking their time.
import { formatDuration, realTime } from "native:testing";
import { native as output } from "../../core/process/output.ts";
import { setInterval, type Timeout } from "../../core/timers/timeout.ts";
import process from "../../node/process.ts";
import { surfaceOf } from "../../node/test/report/run-report.ts";
import { oneLine } from "../../node/test/report/style.ts";
import defer * as inspection from "../../node/util/inspect.ts";
import type { Job } from "./job.ts";

const FRAME_MS = 100;
const SLOW_MS = 500;
const MOST_SLOW_LINES = 5;
const BAR_WIDTH = 20;
const USUAL_COLUMNS = 80;
const NO_WRAP = "\x1b[?7l";
const WRAP = "\x1b[?7h";

function fitted(text: string, columns: number): string {
  if (inspection.getStringWidth(text) <= columns) return text;
  const characters = [...text].slice(0, columns);
  while (inspection.getStringWidth(characters.join("")) >= columns && characters.length > 0) characters.pop();
  return `${characters.join("")}…`;
}

export class Progress {
  readonly #palette = surfaceOf(1).palette;
  readonly #startedAt = realTime();
  readonly #running = new Set<Job>();
  readonly #done = { files: 0, passed: 0, failed: 0 };
  readonly #timer: Timeout = setInterval(() => this.#draw(), FRAME_MS).unref();
  #linesShown = 0;

  constructor(readonly files: number) {}

  add(job: Job): void {
    this.#running.add(job);
  }

  remove(job: Job): void {
    const { finished, hasFailed } = job.report;
    this.#running.delete(job);
    this.#done.files++;
    this.#done.passed += finished.passed;
    this.#done.failed += finished.failed || Number(hasFailed);
  }

  /** The next frame brings it back. */
  erase(): void {
    if (this.#linesShown > 0) output.write(1, this.#eraser());
    this.#linesShown = 0;
  }

  stop(): void {
    this.erase();
    this.#timer.close();
  }

  #eraser(): string {
    return this.#linesShown === 0 ? "" : `\r\x1b[${this.#linesShown}A\x1b[J`;
  }

  #draw(): void {
    const [columns, rows] = output.windowSize(1);
    const slow = [...this.#running].filter((job) => realTime() - job.testStartedAt > SLOW_MS);
    const shown = slow.slice(0, Math.max(0, Math.min(MOST_SLOW_LINES, (rows || Number.POSITIVE_INFINITY) - 3)));
    const lines = ["", ...shown.map((job) => this.#slowLine(job, columns || USUAL_COLUMNS)), this.#totalLine()];
    // A line that wrapped could not be counted, and so not erased.
    output.write(1, `${this.#eraser()}${NO_WRAP}${lines.join("\n")}${WRAP}\n`);
    this.#linesShown = lines.length;
  }

  #slowLine(job: Job, columns: number): string {
    const test = job.search === undefined ? job.report.currentTest : `run ${job.search.runs}`;
    const waited = ` ${Math.round((realTime() - job.testStartedAt) / 1000)} s`;
    const text = fitted(oneLine(test === undefined ? job.name : `${job.name} › ${test}`), columns - waited.length - 3);
    return `${this.#palette.yellow("▸")} ${text}${this.#palette.dim(waited)}`;
  }

  #totalLine(): string {
    const { red, green, dim } = this.#palette;
    let { files, passed, failed } = this.#done;
    for (const { report } of this.#running) {
      passed += report.finished.passed;
      failed += report.finished.failed;
    }
    const filled = Math.floor((BAR_WIDTH * files) / this.files);
    const bar = (failed > 0 ? red : green)("━".repeat(filled)) + dim("─".repeat(BAR_WIDTH - filled));
    const counts = `${passed} passed${failed > 0 ? `, ${red(`${failed} failed`)}` : ""}`;
    return `${bar} ${files}/${this.files} files, ${counts} ${dim(formatDuration(realTime() - this.#startedAt))}`;
  }
}

/** Undefined for a terminal that cannot move its cursor. */
export function startProgress(files: number): Progress | undefined {
  return process.env.TERM === "dumb" ? undefined : new Progress(files);
}
