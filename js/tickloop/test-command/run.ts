// One run of a list of files, on a few workers.
import { cwd } from "native:process";
import { endScript } from "../../core/process/lifecycle.ts";
import { native as output } from "../../core/process/output.ts";
import defer * as os from "../../node/os.ts";
import type { Search } from "../../node/test/events.ts";
import { RunReport, reportersOnTerminal } from "../../node/test/report/run-report.ts";
import { shortPath } from "../../node/test/report/style.ts";
import { Job } from "./job.ts";
import defer * as progressModule from "./progress.ts";
import type { Progress } from "./progress.ts";
import defer * as searches from "./searches.ts";
import { statOf } from "./system.ts";
import { Worker } from "./worker.ts";

export class Run {
  readonly finished: Promise<void>;
  readonly #onJobOver: ((job: Job) => void) | undefined;
  readonly #files: string[];
  readonly #report: RunReport;
  readonly #progress: Progress | undefined;
  readonly #workers = new Set<Worker>();
  /** Those that have started and have not been reported in full, in order. The first is being reported. */
  readonly #jobs: Job[] = [];
  readonly #time = { activeMs: 0, asleepMs: 0 };
  readonly #searches: Search[] = [];
  #started = 0;

  /** Throws if a report's destination cannot be written. */
  constructor(files: string[], concurrency: number, onJobOver?: (job: Job) => void) {
    this.#files = files;
    this.#onJobOver = onJobOver;
    const onTerminal = reportersOnTerminal();
    const showsProgress = output.isTerminal(1) && onTerminal.every((name) => name === "spec");
    this.#progress = showsProgress ? progressModule.startProgress(files.length) : undefined;
    this.#report = new RunReport((fd, text) => this.#print(fd, text));
    this.finished = this.#runAll(Math.min(files.length, concurrency || os.default.availableParallelism()));
  }

  get hasFailed(): boolean {
    return this.#report.summary.hasFailed;
  }

  /** Ends the workers, and reports what is known. */
  interrupt(): Promise<void> {
    Object.assign(this.#report.summary, { wasInterrupted: true, hasFailed: true });
    for (const worker of this.#workers) worker.interrupt();
    return this.finished;
  }

  #print(fd: number, text: string): void {
    this.#progress?.erase();
    if (output.write(fd, text) === 0) return;
    // Nobody is reading any more.
    for (const worker of this.#workers) worker.kill();
    endScript(1);
  }

  async #runAll(concurrency: number): Promise<void> {
    try {
      await Promise.all(Array.from({ length: concurrency }, (_, index) => this.#serve(index + 1)));
      this.#progress?.stop();
      const { summary } = this.#report;
      if (this.#searches.length > 0) summary.searchLines = searches.searchLines(this.#searches, summary.hasFailed);
      this.#report.end(this.#time.asleepMs / (this.#time.activeMs || 1));
    } finally {
      for (const worker of this.#workers) worker.kill();
      await Promise.all([...this.#workers].map((worker) => worker.gone));
    }
  }

  #hire(id: number): Worker {
    const worker = new Worker(id);
    this.#workers.add(worker);
    void worker.gone.then(() => this.#workers.delete(worker));
    return worker;
  }

  async #serve(id: number): Promise<void> {
    let worker: Worker | undefined;
    while (this.#started < this.#files.length && !this.#report.summary.wasInterrupted) {
      const job = this.#startJob(this.#files[this.#started++]);
      if (statOf(job.path) === undefined) {
        job.event({ type: "aborted", problem: { type: "fileMissing", message: `Could not find '${job.name}'` } });
        this.#endJob(job, 1);
        continue;
      }
      if (!worker?.isUsable) worker = this.#hire(id);
      const tag = this.#files.length > 1 ? job.name.replace(/^\//, "").replaceAll("/", "-") : "";
      this.#endJob(job, await worker.run(job.path, tag, job));
    }
    worker?.kill();
  }

  #startJob(path: string): Job {
    const job = new Job(path, shortPath(path, cwd()));
    if (this.#jobs.push(job) === 1) this.#beginReporting(job);
    this.#progress?.add(job);
    return job;
  }

  #endJob(job: Job, status: number): void {
    job.end(status);
    this.#progress?.remove(job);
    this.#time.activeMs += job.closing?.activeMs ?? 0;
    this.#time.asleepMs += job.closing?.asleepMs ?? 0;
    if (job.search !== undefined) this.#searches.push(job.search);
    this.#onJobOver?.(job);
    while (this.#jobs[0]?.isOver) {
      this.#jobs.shift();
      if (this.#jobs.length > 0) this.#beginReporting(this.#jobs[0]);
    }
  }

  #beginReporting(job: Job): void {
    this.#report.file(job.path);
    job.connect(this.#report);
  }
}
