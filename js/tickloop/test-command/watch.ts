// --watch: runs a test file again when it or a module that it loaded has changed, and runs new ones.
//
// Folders are watched and not files, since editors save by replacing them. An event only says when to compare.
import { packageOf } from "../../core/diagnostics/sites.ts";
import { native as output, printLine } from "../../core/process/output.ts";
import path from "../../node/path.ts";
import { surfaceOf } from "../../node/test/report/run-report.ts";
import { setTimeout as sleep } from "../../node/timers/sleep.ts";
import { findTestFiles } from "./find.ts";
import type { Job } from "./job.ts";
import { fs, statOf } from "./system.ts";

/** One save is several events, and one checkout many saves. */
const SETTLE_MS = 60;
const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|json)$/;
const CLEAR_SCREEN = "\x1b[H\x1b[2J";

type RunFiles = (files: string[], onJobOver: (job: Job) => void) => Promise<unknown>;

interface LastRun {
  /** The version that it saw of each of its modules. */
  readonly versions: Map<string, string | undefined>;
  /** It may have failed for want of a module, so that a new one is a reason to try again. */
  readonly hasFailed: boolean;
}

function versionOf(file: string): string | undefined {
  const stats = statOf(file);
  return stats && `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
}

class Watch {
  readonly #runs = new Map<string, LastRun>();
  readonly #watchers = new Map<string, { close(): void }>();
  /** Every source that has been seen in a watched folder, with its version before the last round. */
  readonly #sources = new Map<string, string | undefined>();
  #change = Promise.withResolvers<void>();

  constructor(
    readonly wanted: string[],
    readonly runFiles: RunFiles,
  ) {}

  async go(): Promise<never> {
    for (let isFirst = true; ; isFirst = false) {
      this.#change = Promise.withResolvers();
      const { files, folders } = findTestFiles(this.wanted);
      this.#follow([...folders, ...files.map((file) => path.dirname(file))]);
      const hasNewSource = this.#takeStock();
      const stale = files.filter((file) => this.#isStale(file, hasNewSource));
      if (stale.length > 0 || isFirst) await this.#round(stale, isFirst);
      await this.#change.promise;
      await sleep(SETTLE_MS, undefined);
    }
  }

  async #round(files: string[], isFirst: boolean): Promise<void> {
    if (!isFirst) output.write(1, output.isTerminal(1) ? CLEAR_SCREEN : "\n");
    if (files.length > 0) await this.runFiles(files, (job) => this.#remember(job));
    const failing = [...this.#runs].filter(([file, run]) => run.hasFailed && !files.includes(file) && statOf(file));
    const others = failing.length === 0 ? "" : `Other files that still fail: ${failing.length}. `;
    const none = files.length === 0 ? "There are no test files yet. " : "";
    printLine("warn", surfaceOf(2).palette.dim(`${none}${others}Waiting for changes. Ctrl-C ends.`));
  }

  #remember({ path: file, closing, report }: Job): void {
    const earlier = closing === undefined ? (this.#runs.get(file)?.versions ?? this.#sources).keys() : [];
    const loaded = (closing?.modules ?? []).filter((name) => name.startsWith("/") && packageOf(name) === "");
    const modules = [file, ...loaded, ...earlier];
    // What was saved while the file ran must count as a change.
    const versions = new Map(modules.map((name) => [name, this.#sources.get(name) ?? versionOf(name)]));
    this.#runs.set(file, { versions, hasFailed: report.hasFailed });
    for (const folder of this.#follow(modules.map((name) => path.dirname(name)))) this.#list(folder);
  }

  #isStale(file: string, hasNewSource: boolean): boolean {
    const run = this.#runs.get(file);
    if (run === undefined || (run.hasFailed && hasNewSource)) return true;
    return [...run.versions].some(([name, version]) => versionOf(name) !== version);
  }

  /** Gives those that were not being watched. */
  #follow(folders: string[]): string[] {
    const added: string[] = [];
    for (const folder of folders) {
      if (this.#watchers.has(folder) || statOf(folder) === undefined) continue;
      const watcher = fs.watch(folder, () => this.#change.resolve());
      watcher.on("error", () => this.#change.resolve());
      this.#watchers.set(folder, watcher);
      added.push(folder);
    }
    return added;
  }

  /** Returns whether it has a source that was not there before. */
  #list(folder: string): boolean {
    const known = this.#sources.size;
    for (const { name } of fs.readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, name);
      if (SOURCE.test(name)) this.#sources.set(file, versionOf(file));
    }
    return this.#sources.size > known;
  }

  #takeStock(): boolean {
    let hasNewSource = false;
    for (const [folder, watcher] of this.#watchers) {
      if (statOf(folder)?.isDirectory()) {
        hasNewSource = this.#list(folder) || hasNewSource;
      } else {
        watcher.close();
        this.#watchers.delete(folder);
      }
    }
    return hasNewSource;
  }
}

/** `wanted` is as for findTestFiles(). */
export function watch(wanted: string[], runFiles: RunFiles): Promise<never> {
  return new Watch(wanted, runFiles).go();
}
