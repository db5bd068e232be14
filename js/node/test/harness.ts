// Watches over a test file from outside its tests: a loop that runs dry, errors that nothing caught, and the end.
import { counters, Counter } from "native:loop";
import { holdsLoop, realTime } from "native:testing";
import { idleTime } from "native:usage";
import { runInContext } from "../../core/async/current.ts";
import { trackAwaits } from "../../core/async/waiting.ts";
import { hooks, type Observer, testHooks, type Work } from "../../core/diagnostics/hooks.ts";
import { record } from "../../core/diagnostics/recording.ts";
import { settings } from "../../core/internal/settings.ts";
import { isEvaluating } from "../../core/modules/entry.ts";
import { state } from "../../core/process/lifecycle.ts";
import { startImmediate } from "../../core/timers/immediate.ts";
import defer * as processModule from "../process.ts";
import { abortFile, failFile, send, tally } from "./channel.ts";
import defer * as clues from "./clues.ts";
import { awaitsInFile, file, reviewEnd, runFinalHooks, startWindingDown } from "./ending.ts";
import { Failure } from "./failure.ts";
import { isOwnTimer } from "./own-timers.ts";
import { currentOwner } from "./owner.ts";
import { describeScheduled, isAnythingPending, noteHandleOwner } from "./pending.ts";
import defer * as problems from "./problems.ts";
import { activeSteps, innermostSteps } from "./step.ts";

const startedAt = realTime();
const modules = new Set<string>();
/** Real time that the loop has slept in all, and the part of it that ended with one of the script's timers. */
let idleMs = 0;
let asleepMs = 0;
/** Whether production would have exited by now, and nothing has taken hold of the loop since. */
let isAdrift = false;
let isHolding = false;
let hasClosed = false;

/** Until the next callback, so that the script sees its own resources alone, and idle() is asked again. */
function holdLoop(): void {
  isHolding = true;
  counters[Counter.HOLDING_TIMERS]++;
}

function beforeCallback(work: Work | undefined): void {
  if (isHolding) counters[Counter.HOLDING_TIMERS]--;
  isHolding = false;
  const isScripts = work !== undefined && !isOwnTimer(work);
  const slept = idleTime() - idleMs;
  idleMs += slept;
  if (isScripts) asleepMs += slept;
  if (!isAdrift) return;
  const timer = isScripts ? describeScheduled(work) : undefined;
  for (const step of activeSteps) step.wokenBy = undefined;
  for (const step of innermostSteps()) step.wokenBy = timer;
}

function observe(recorder: Observer): Observer {
  return {
    ...recorder,
    calling(work) {
      beforeCallback(work);
      recorder.calling(work);
    },
    settled() {
      if (isAdrift && !isHolding && holdsLoop()) isAdrift = false;
      recorder.settled();
    },
    handleOpened(id, place) {
      noteHandleOwner(id);
      recorder.handleOpened(id, place);
    },
  };
}

/** Nothing holds the loop. Returns whether the tests have more to do. */
function idle(): boolean {
  for (const step of activeSteps) step.wokenBy = undefined;
  isAdrift = activeSteps.size > 0 && isAnythingPending();
  if (isAdrift) {
    holdLoop();
    return true;
  }
  const stuck = innermostSteps();
  for (const step of stuck) step.stop(clues.neverFinishes(step));
  if (stuck.length === 0 && !runFinalHooks()) return false;
  // What comes next may leave the loop empty again, and must then come here too.
  runInContext(undefined, () => startImmediate(() => {}, undefined, true));
  return true;
}

function close(): void {
  hasClosed = true;
  send({ type: "closing", activeMs: realTime() - startedAt, asleepMs, modules: [...modules] });
}

function ending(): void {
  if (hasClosed) return;
  if (file.root?.isBusy) {
    abortFile({ type: "fileUnfinished", message: "--until ended the file before its tests were over" });
  } else if (settings.isTestFile && (isEvaluating() || (file.usesTests && tally.declared === 0 && awaitsInFile()))) {
    if (!tally.hasFailed) abortFile(clues.unfinishedFile("The file ended while its own code was still waiting"));
  }
  close();
  if (tally.hasFailed) state.exitCode ||= 1;
}

function exiting(status: number): number {
  if (!hasClosed) {
    const mayHaveMore = file.usesTests && (isEvaluating() || tally.declared === 0 || awaitsInFile());
    if (file.root?.isBusy || mayHaveMore) abortFile(clues.exitedEarly(status));
    close();
  }
  return tally.hasFailed ? status || 1 : status;
}

function crashing(error: unknown): void {
  if (settings.isTestFile) abortFile(problems.describeThrown("uncaughtException", error));
}

function takeStrayError(error: unknown, origin: string): void {
  const owner = currentOwner();
  if (owner?.isActive) owner.stop(Failure.thrown(origin, error));
  else if (owner?.test.isRunning && !owner.test.isSuite) owner.test.abandon(Failure.thrown(origin, error));
  else failFile(clues.strayError(error, owner, origin));
}

/** As in Node, these are ordinary listeners, which a test may take off for a while. */
export function catchStrayErrors(): void {
  const process = processModule.default;
  process.on("uncaughtException", (error) => takeStrayError(error, "uncaughtException"));
  process.on("unhandledRejection", (error) => takeStrayError(error, "unhandledRejection"));
}

export function startHarness(): void {
  if (testHooks.observer !== undefined) return;
  record();
  trackAwaits();
  hooks.observer = observe(hooks.observer as Observer);
  testHooks.observer = { loading: (name) => modules.add(name), evaluated: reviewEnd, idle, ending, exiting, crashing };
  if (settings.isTestFile) startWindingDown(close);
}
