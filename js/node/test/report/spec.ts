// The default report: every test by name, under its file and its suites.
import { formatDuration } from "native:testing";
import type { Problem } from "../events.ts";
import { Closing } from "./closing.ts";
import { hasOwnProblem, type Item, type Reporter, type Result, type Summary } from "./results.ts";
import { indented, joined, linesOf, oneLine, outputLine, type Surface, shortPath } from "./style.ts";

/** A quicker test is not worth the reader's attention. */
const SLOW_MS = 100;

export class SpecReporter implements Reporter {
  readonly #surface: Surface;
  readonly #closing: Closing;
  /** The file's name, until something of it has been printed. */
  #heading = "";
  #hasFiles = false;
  #hasPrinted = false;

  constructor(surface: Surface) {
    this.#surface = surface;
    this.#closing = new Closing(surface);
  }

  begin(): string {
    return "";
  }

  file(path: string): string {
    this.#closing.enterFile(path);
    this.#hasFiles = true;
    this.#heading = `${this.#surface.palette.bold(oneLine(shortPath(path, this.#surface.folder)))}\n`;
    return "";
  }

  item(item: Item): string {
    if (typeof item !== "string") this.#closing.addResult(item);
    const heading = this.#heading !== "" && this.#hasPrinted ? `\n${this.#heading}` : this.#heading;
    this.#heading = "";
    this.#hasPrinted = true;
    return heading + joined(indented(this.#lines(item), this.#hasFiles ? "  " : ""));
  }

  warning(problem: Problem): string {
    this.#closing.addWarning(problem);
    return "";
  }

  end(summary: Summary): string {
    return this.#closing.text(summary);
  }

  #lines(item: Item): string[] {
    const { palette, hasColour } = this.#surface;
    if (typeof item === "string") {
      return item.split(/\r?\n/).map((line) => `${palette.dim("│")} ${outputLine(line, hasColour)}`);
    }
    const inside = item.contents.flatMap((each) => this.#lines(each));
    const notes = item.diagnostics.flatMap(linesOf).map((line) => palette.cyan(`ℹ ${line}`));
    return [this.#title(item), ...indented([...inside, ...notes], "  ")];
  }

  #title(result: Result): string {
    const { red, green, yellow, dim } = this.#surface.palette;
    const { outcome, skip, todo, expectedFailure, durationMs } = result;
    const name = oneLine(result.name);
    const remark = (label: string, reason: string) =>
      dim(`(${reason === "" ? label : `${label}: ${oneLine(reason)}`})`);
    if (skip !== undefined) return `${dim(`- ${name}`)} ${remark("skipped", skip)}`;
    if (todo !== undefined)
      return `${yellow("○")} ${name} ${remark(outcome === "passed" ? "to do" : "fails, to do", todo)}`;
    if (outcome === "cancelled" && !hasOwnProblem(result)) return `${red("-")} ${name} ${remark("cancelled", "")}`;
    return [
      outcome === "passed" ? `${green("✔")} ${name}` : red(`✖ ${name}`),
      ...(expectedFailure === undefined ? [] : [remark("expected to fail", expectedFailure)]),
      ...(durationMs < SLOW_MS ? [] : [dim(formatDuration(durationMs))]),
    ].join(" ");
  }
}
