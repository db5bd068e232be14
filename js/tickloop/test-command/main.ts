// `tickloop --test`. Only cli/test_command.cpp can import this module.
import { argv, cwd } from "native:process";
import { namePatterns, skipPatterns } from "native:testing";
import { printLine } from "../../core/process/output.ts";
import { endScript } from "../../core/process/lifecycle.ts";
import process from "../../node/process.ts";
import { toPattern } from "../../node/test/patterns.ts";
import { oneLine } from "../../node/test/report/style.ts";
import { findTestFiles } from "./find.ts";
import type { Job } from "./job.ts";
import { Run } from "./run.ts";
import defer * as watching from "./watch.ts";

interface Flags {
  /** Zero means one file for each processor. */
  readonly concurrency: number;
  readonly watches: boolean;
  readonly hasSchedule: boolean;
}

const BAD_COMMAND_LINE = 9;
const UNFIT_SCHEDULE = 9;
const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };
const KILLED_BY_SIGNAL = 128;

let currentRun: Run | undefined;
let signalStatus: number | undefined;

function fail(status: number, message: string): never {
  printLine("error", `tickloop: ${oneLine(message)}`);
  return endScript(status);
}

function checkPatterns(): void {
  try {
    for (const text of namePatterns) toPattern(text, "--test-name-pattern");
    for (const text of skipPatterns) toPattern(text, "--test-skip-pattern");
  } catch (error) {
    fail(BAD_COMMAND_LINE, (error as Error).message);
  }
}

function stopOnSignals(): void {
  // It asks --explain for a report, and must not end the run.
  process.on("SIGUSR1", () =>
    printLine("error", "tickloop: press Ctrl-C to see what the running tests are waiting for"),
  );
  for (const [name, number] of Object.entries(SIGNALS)) {
    process.on(name, async () => {
      signalStatus = KILLED_BY_SIGNAL + number;
      await currentRun?.interrupt();
      endScript(signalStatus);
    });
  }
}

async function runFiles(files: string[], concurrency: number, onJobOver?: (job: Job) => void): Promise<Run> {
  const run = new Run(files, concurrency, onJobOver);
  currentRun = run;
  await run.finished;
  currentRun = undefined;
  return run;
}

async function main({ concurrency, watches, hasSchedule }: Flags): Promise<void> {
  const wanted = argv.slice(1);
  checkPatterns();
  stopOnSignals();
  if (watches) return watching.watch(wanted, (files, onJobOver) => runFiles(files, concurrency, onJobOver));
  const { files } = findTestFiles(wanted);
  if (files.length === 0) {
    const advice = "Name them like sum.test.js or sum.test.ts, or put them in a folder called test.";
    fail(1, wanted.length > 0 ? `no test files found in ${wanted.join(", ")}` : `no test files in ${cwd()}. ${advice}`);
  }
  let fitsAnyFile = !hasSchedule;
  const { hasFailed } = await runFiles(files, concurrency, (job) => {
    fitsAnyFile ||= job.status !== UNFIT_SCHEDULE;
  });
  const failure = fitsAnyFile ? 1 : UNFIT_SCHEDULE;
  endScript(signalStatus ?? (hasFailed ? failure : 0));
}

function run(flags: Flags): void {
  main(flags).catch((error: Error) => fail(1, error.message));
}

export default { run };
