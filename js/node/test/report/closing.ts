// How the spec and dot reports end: warnings, then failures, then the totals.
import { formatDuration } from "native:testing";
import type { Problem } from "../events.ts";
import { problemLines } from "./problem-text.ts";
import { failsRun, hasOwnProblem, type Result, type Summary, subtestsOf } from "./results.ts";
import { counted, indented, joined, oneLine, type Paint, type Surface, shortPath } from "./style.ts";

const RULE_WIDTH = 60;

export function sleepAdvice({ asleepMs, durationMs }: Summary): string[] {
  if (asleepMs === undefined) return [];
  const share = Math.round((100 * asleepMs) / durationMs);
  return [`This run spent ${share}% of its time asleep: --clock virtual would save about ${formatDuration(asleepMs)}.`];
}

export class Closing {
  readonly #surface: Surface;
  readonly #warnings: string[] = [];
  readonly #failures: string[] = [];
  readonly #counts = { failed: 0, cancelled: 0, leaks: 0, otherWarnings: 0 };
  #file: string | undefined;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  enterFile(path: string): void {
    this.#file = shortPath(path, this.#surface.folder);
  }

  addWarning(problem: Problem): void {
    this.#counts[problem.type === "leak" ? "leaks" : "otherWarnings"]++;
    const { yellow } = this.#surface.palette;
    const [first, ...rest] = problemLines(problem, yellow, this.#surface);
    this.#warnings.push(joined([`${yellow("⚠")} ${first}`, ...indented(rest, "  "), ""]));
  }

  addResult(result: Result, outer: string[] = []): void {
    const path = [...outer, result.name];
    for (const subtest of subtestsOf(result)) this.addResult(subtest, path);
    if (!failsRun(result)) return;
    if (hasOwnProblem(result)) this.#addFailure(result, path);
    else if (result.outcome === "cancelled" && !result.isSuite) this.#counts.cancelled++;
  }

  text(summary: Summary): string {
    const { red, yellow, dim } = this.#surface.palette;
    return [
      "\n",
      this.#section("Warnings", yellow, this.#warnings),
      this.#section("Failures", red, this.#failures),
      joined([this.#totals(summary), ...sleepAdvice(summary).map(dim), ...summary.searchLines]),
    ].join("");
  }

  #addFailure({ problems, location }: Result, path: string[]): void {
    const { red, bold, dim } = this.#surface.palette;
    const isFile = path.length === 1 && path[0] === this.#file;
    const file = this.#file === undefined || isFile ? "" : dim(`${oneLine(this.#file)} › `);
    const heading = `${red("✖")} ${file}${bold(path.map(oneLine).join(" › "))}`;
    const body = problems.flatMap((problem) => [...problemLines(problem, red, this.#surface, location), ""]);
    this.#counts.failed++;
    this.#failures.push(joined([heading, "", ...indented(body, "  ")]));
  }

  #section(title: string, paint: Paint, entries: string[]): string {
    if (entries.length === 0) return "";
    return `${paint(`── ${title} `.padEnd(RULE_WIDTH, "─"))}\n\n${entries.join("")}`;
  }

  #totals({ pass, skipped, todo, files, durationMs, hasFailed, wasInterrupted }: Summary): string {
    const { red, green, yellow, bold, dim } = this.#surface.palette;
    const { failed, cancelled, leaks, otherWarnings } = this.#counts;
    const parts = [
      wasInterrupted && red("interrupted"),
      failed > 0 && bold(red(`${failed} failed`)),
      cancelled > 0 && red(`${cancelled} cancelled`),
      pass > 0 ? green(`${pass} passed`) : "0 passed",
      skipped > 0 && `${skipped} skipped`,
      todo > 0 && `${todo} to do`,
      leaks > 0 && yellow(counted(leaks, "leak")),
      otherWarnings > 0 && yellow(counted(otherWarnings, "warning")),
    ];
    const extent = `${files > 0 ? `${counted(files, "file")} in ` : ""}${formatDuration(durationMs)}`;
    return `${hasFailed ? red("✖") : green("✔")} ${parts.filter(Boolean).join(", ")} ${dim(`(${extent})`)}`;
  }
}
