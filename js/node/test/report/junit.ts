// JUnit XML. As in Node, a test that has subtests is a <testsuite>, and any other is a <testcase>.
import type { Problem } from "../events.ts";
import { problemLines } from "./problem-text.ts";
import {
  countLines,
  failsRun,
  hasOwnProblem,
  type Item,
  type Reporter,
  type Result,
  type Summary,
  subtestsOf,
} from "./results.ts";
import { joined, linesOf, type Surface, surfaceWith } from "./style.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML has no way to write most control characters, so they are spelled out. */
function escaped(text: string): string {
  const printable = linesOf(text).join("\n");
  return printable.replace(/[&<>"\ufffe\uffff]/g, (character) => ENTITIES[character] ?? "\ufffd");
}

function openTag(name: string, attributes: Record<string, string | number | undefined>): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escaped(`${value}`).replaceAll("\n", "&#10;")}"`).join("")}`;
}

function comment(text: string): string {
  return `<!-- ${escaped(text).replaceAll("--", "&#45;&#45;")} -->`;
}

function element(opening: string, name: string, children: string[]): string[] {
  if (children.length === 0) return [`${opening}/>`];
  return [`${opening}>`, ...children.map((child) => `\t${child}`), `</${name}>`];
}

function outputOf({ contents }: Result): string[] {
  const printed = contents.filter((item) => typeof item === "string");
  return printed.length === 0 ? [] : [`<system-out>${escaped(printed.join("\n"))}</system-out>`];
}

function secondsOf({ durationMs }: Result): string {
  return (durationMs / 1000).toFixed(6);
}

export class JunitReporter implements Reporter {
  readonly #surface: Surface;
  #file: string | undefined;

  constructor({ folder }: Surface) {
    this.#surface = surfaceWith(false, folder);
  }

  begin(): string {
    return '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n';
  }

  file(path: string): string {
    this.#file = path;
    return "";
  }

  item(item: Item): string {
    const lines = typeof item === "string" ? [comment(item)] : this.#resultLines(item, []);
    return joined(lines.map((line) => `\t${line}`));
  }

  warning(problem: Problem): string {
    return `\t${comment(`Warning: ${this.#inFull(problem)}`)}\n`;
  }

  end(summary: Summary): string {
    return joined([...countLines(summary).map((line) => `\t${comment(line)}`), "</testsuites>"]);
  }

  #inFull(problem: Problem, { location }: Partial<Result> = {}): string {
    return problemLines(problem, String, this.#surface, location).join("\n");
  }

  #resultLines(result: Result, outer: string[]): string[] {
    const subtests = subtestsOf(result);
    if (subtests.length === 0) return this.#caseLines(result, outer);
    // A <testsuite> cannot fail, so a failure of its own, as in a hook, becomes one more case.
    const members = hasOwnProblem(result) ? [...subtests, { ...result, contents: [], diagnostics: [] }] : subtests;
    const opening = openTag("testsuite", {
      name: result.name,
      time: secondsOf(result),
      disabled: 0,
      errors: 0,
      tests: members.length,
      failures: members.filter(failsRun).length,
      skipped: members.filter(({ skip, todo }) => (skip ?? todo) !== undefined).length,
    });
    const inside = members.flatMap((member) => this.#resultLines(member, [...outer, result.name]));
    return element(opening, "testsuite", [...inside, ...result.diagnostics.map(comment), ...outputOf(result)]);
  }

  #caseLines(result: Result, outer: string[]): string[] {
    const { name, skip, todo, problems, diagnostics } = result;
    const inside: string[] = [];
    if ((skip ?? todo) !== undefined) {
      const type = skip === undefined ? "todo" : "skipped";
      inside.push(`${openTag("skipped", { type, message: (skip ?? todo) || "true" })}/>`);
    }
    if (failsRun(result)) {
      const text = problems.map((problem) => this.#inFull(problem, result)).join("\n\n");
      const [{ type, message }] = problems;
      inside.push(`${openTag("failure", { type, message: message.trimEnd() })}>${escaped(text)}</failure>`);
    }
    const classname = outer.join(".") || "test";
    const opening = openTag("testcase", { name, time: secondsOf(result), classname, file: this.#file });
    return element(opening, "testcase", [...inside, ...diagnostics.map(comment), ...outputOf(result)]);
  }
}
