// One file's part in a run. Files run side by side and are reported in order, so its results may have to wait.
import { realTime } from "native:testing";
import type { Problem, Search, TestEvent } from "../../node/test/events.ts";
import { FileReport, type Sink } from "../../node/test/report/file-report.ts";
import type { Item } from "../../node/test/report/results.ts";
import defer * as searches from "./searches.ts";
import type { Listener } from "./worker.ts";

/** Output waits in memory for its test to finish, and a test may print for ever. */
const MOST_HELD_CHARACTERS = 16 * 2 ** 20;

export class Job implements Listener {
  readonly report: FileReport;
  readonly startedAt = realTime();
  /** When the test that is running began. */
  testStartedAt = this.startedAt;
  /** What the file ended with, once it is over. */
  status: number | undefined;
  closing: Extract<TestEvent, { type: "closing" }> | undefined;
  search: Search | undefined;
  #hasToldFinding = false;
  #sink: Sink | undefined;
  #held: ((sink: Sink) => void)[] = [];
  #printed = 0;

  constructor(
    readonly path: string,
    readonly name: string,
  ) {
    this.report = new FileReport(name, {
      item: (item: Item) => this.#pass((sink) => sink.item(this.#withFinding(item))),
      warning: (problem: Problem) => this.#pass((sink) => sink.warning(problem)),
    });
  }

  event(event: TestEvent): void {
    if (event.type === "closing") this.closing = event;
    if (event.type === "search") this.search = event;
    if (event.type === "started") {
      this.testStartedAt = realTime();
      this.#printed = 0;
    }
    this.report.accept(event);
  }

  output(text: string): void {
    if (this.#printed > MOST_HELD_CHARACTERS) return;
    this.#printed += text.length + 1;
    this.report.addOutput(text);
    if (this.#printed > MOST_HELD_CHARACTERS) this.report.addOutput("(The rest is left out, having passed 16 MB.)");
  }

  end(status: number): void {
    this.report.end(status, realTime() - this.startedAt, true);
    this.status = status;
  }

  get isOver(): boolean {
    return this.status !== undefined;
  }

  /** Its turn to be reported has come. */
  connect(sink: Sink): void {
    this.#sink = sink;
    for (const deliver of this.#held.splice(0)) deliver(sink);
  }

  #withFinding(item: Item): Item {
    if (this.search === undefined || this.#hasToldFinding) return item;
    const marked = searches.withFinding(item, this.search.finding);
    this.#hasToldFinding = marked !== undefined;
    return marked ?? item;
  }

  #pass(deliver: (sink: Sink) => void): void {
    if (this.#sink === undefined) this.#held.push(deliver);
    else deliver(this.#sink);
  }
}
