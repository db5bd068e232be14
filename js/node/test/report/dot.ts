// A character for each test, and then the same ending as the default report.
import type { Problem } from "../events.ts";
import { Closing } from "./closing.ts";
import { failsRun, type Item, type Reporter, type Result, type Summary, subtestsOf } from "./results.ts";
import type { Surface } from "./style.ts";

const DOTS_IN_LINE = 80;

export class DotReporter implements Reporter {
  readonly #surface: Surface;
  readonly #closing: Closing;
  #dots = 0;

  constructor(surface: Surface) {
    this.#surface = surface;
    this.#closing = new Closing(surface);
  }

  begin(): string {
    return "";
  }

  file(path: string): string {
    this.#closing.enterFile(path);
    return "";
  }

  item(item: Item): string {
    if (typeof item === "string") return "";
    this.#closing.addResult(item);
    return this.#marks(item);
  }

  warning(problem: Problem): string {
    this.#closing.addWarning(problem);
    return "";
  }

  end(summary: Summary): string {
    return (this.#dots % DOTS_IN_LINE === 0 ? "" : "\n") + this.#closing.text(summary);
  }

  #marks(result: Result): string {
    const { red, green } = this.#surface.palette;
    const inner = subtestsOf(result).map((subtest) => this.#marks(subtest));
    const lineEnd = ++this.#dots % DOTS_IN_LINE === 0 ? "\n" : "";
    return inner.join("") + (failsRun(result) ? red("X") : green(".")) + lineEnd;
  }
}
