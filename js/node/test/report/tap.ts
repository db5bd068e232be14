// TAP version 13, with Node's names for what it says of a failure.
import type { Problem } from "../events.ts";
import { sleepAdvice } from "./closing.ts";
import { frameText, problemLines } from "./problem-text.ts";
import { countLines, type Item, type Reporter, type Result, type Summary } from "./results.ts";
import { indented, joined, linesOf, oneLine, positionOf, type Surface, surfaceWith } from "./style.ts";

/** A reader that ignores indentation would take such a line for TAP's own. */
const LOOKS_LIKE_TAP = /^\s*(?:(?:not )?ok\b|\.\.\.\s*$|---\s*$|\d+\.\.\d|Bail out!|TAP version|#)/;
/** What a test prints must not pass for a count, or for the start of a subtest. */
const RESERVED = /^(?:(?:tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) [\d.]+$|Subtest\b)/;

function escaped(text: string): string {
  return oneLine(text).replace(/[\\#]/g, "\\$&");
}

function comments(text: string): string[] {
  return linesOf(text).map((line) => `# ${RESERVED.test(line) ? " " : ""}${escaped(line)}`);
}

function yamlField(key: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  const lines = linesOf(text.trimEnd());
  if (lines.length === 1 && !lines[0].includes("'")) return [`${key}: '${lines[0]}'`];
  const fitsBlock = /^\S/.test(lines[0]) && !lines.some((line) => LOOKS_LIKE_TAP.test(line));
  if (!fitsBlock) return [`${key}: ${JSON.stringify(lines.join("\n"))}`];
  return [`${key}: |-`, ...lines.map((line) => `  ${line}`)];
}

function directive({ skip, todo, expectedFailure }: Result): string {
  const labelled = (label: string, reason: string) => ` # ${label} ${escaped(reason)}`.trimEnd();
  if (skip !== undefined) return labelled("SKIP", skip);
  if (todo !== undefined) return labelled("TODO", todo);
  return expectedFailure === undefined ? "" : labelled("EXPECTED FAILURE", expectedFailure);
}

export class TapReporter implements Reporter {
  readonly #surface: Surface;
  #count = 0;

  constructor({ folder }: Surface) {
    this.#surface = surfaceWith(false, folder);
  }

  begin(): string {
    return "TAP version 13\n";
  }

  file(): string {
    return "";
  }

  item(item: Item): string {
    return joined(typeof item === "string" ? comments(item) : this.#resultLines(item, ++this.#count));
  }

  warning(problem: Problem): string {
    return joined(comments(`Warning: ${this.#inFull(problem)}`));
  }

  end(summary: Summary): string {
    const remarks = [...countLines(summary), ...sleepAdvice(summary), ...summary.searchLines].map(
      (line) => `# ${line}`,
    );
    return joined([`1..${this.#count}`, ...remarks, ...(summary.wasInterrupted ? ["Bail out! Interrupted"] : [])]);
  }

  #inFull(problem: Problem): string {
    return problemLines(problem, String, this.#surface).join("\n");
  }

  #resultLines(result: Result, number: number): string[] {
    let subtests = 0;
    const inside = result.contents.flatMap((item) =>
      typeof item === "string" ? comments(item) : indented(this.#resultLines(item, ++subtests), "    "),
    );
    return [
      `# Subtest: ${escaped(result.name)}`,
      ...inside,
      ...(subtests > 0 ? [`    1..${subtests}`] : []),
      `${result.outcome === "passed" ? "ok" : "not ok"} ${number} - ${escaped(result.name)}${directive(result)}`,
      ...["---", ...this.#details(result), "..."].map((line) => `  ${line}`),
      ...result.diagnostics.flatMap(comments),
    ];
  }

  #details({ durationMs, isSuite, location, problems }: Result): string[] {
    const lines = [`duration_ms: ${durationMs.toFixed(3)}`, `type: '${isSuite ? "suite" : "test"}'`];
    const [problem] = problems;
    if (problem === undefined) return lines;
    const hasMore = problems.length > 1 || !!problem.finding || !!problem.clues?.length || !!problem.causes?.length;
    const fields = {
      location: location && positionOf(location, ""),
      failureType: problem.type,
      error: problem.message,
      code: problem.code ?? "ERR_TEST_FAILURE",
      name: problem.name,
      expected: problem.expected,
      actual: problem.actual,
      operator: problem.operator,
      stack: problem.frames?.map((frame) => frameText(frame, "")).join("\n") || undefined,
      explanation: hasMore ? problems.map((each) => this.#inFull(each)).join("\n\n") : undefined,
    };
    return [...lines, ...Object.entries(fields).flatMap(([key, text]) => yamlField(key, text))];
  }
}
