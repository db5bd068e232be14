// Decides when a file's tests are over, and under --test ends a file that would go on after that.
import { exit } from "native:ending";
import { failsOnLeak, holdsLoop, onInterrupt, timeout } from "native:testing";
import { awaitsWhere } from "../../core/async/waiting.ts";
import { isEvaluating } from "../../core/modules/entry.ts";
import { loader } from "../../core/modules/registry.ts";
import { emitExit, state } from "../../core/process/lifecycle.ts";
import { cancel, type Timeout } from "../../core/timers/timeout.ts";
import { abortFile, failFile, send, tally } from "./channel.ts";
import defer * as clues from "./clues.ts";
import { GRACE_MS, limitTimeBetweenSteps } from "./deadlines.ts";
import { setOwnTimeout } from "./own-timers.ts";
import { ownerIn } from "./owner.ts";
import { pendingWork, type Work } from "./pending.ts";
import type { Root } from "./root.ts";

/** None of these ends by itself. */
const ENDLESS = ["interval", "server", "watcher", "stdin", "message-port"];

export const file = {
  /** Whether node:test has been imported. */
  usesTests: false,
  /** There from the first test or hook on. */
  root: undefined as Root | undefined,
};

/** Set under --test: says the file's last words. */
let closeFile: (() => void) | undefined;
let grace: Timeout | undefined;

/** Whether the file's own code, outside any test, is at an await. */
export function awaitsInFile(): boolean {
  return awaitsWhere((context) => !ownerIn(context)).some((site) => site.file === loader.entryName);
}

function mayLeadToTests(work: Work): boolean {
  if (!work.holdsLoop || work.owner !== undefined) return false;
  // A plain script is a test too, and so is left to finish what it is doing.
  if (tally.declared === 0) return !ENDLESS.includes(work.kind);
  const sites = [work.site, ...work.callers.map((caller) => caller.site)];
  return work.kind === "timeout" && work.package === null && sites.some((site) => site?.file === loader.entryName);
}

function mayDeclareMore(): boolean {
  return holdsLoop() && (awaitsInFile() || pendingWork().some(mayLeadToTests));
}

function reportLeaks(): void {
  for (const { problem, isExempt } of clues.leaks()) {
    if (isExempt) continue;
    if (failsOnLeak) failFile(problem);
    else send({ type: "warning", problem });
  }
}

function cutOff(): void {
  if (isEvaluating()) {
    abortFile(clues.unfinishedFile(`The file timed out after ${timeout}ms at a top-level await (--test-timeout)`));
  } else if (tally.declared > 0) {
    reportLeaks();
  } else if (!tally.hasFailed) {
    abortFile(clues.unfinishedFile("The file would not end, and was cut off before its first test"));
  }
  closeFile?.();
  if (tally.hasFailed) state.exitCode ||= 1;
  emitExit();
  exit(state.exitCode ?? 0);
}

function interrupt(): void {
  abortFile(clues.interrupted());
  closeFile?.();
  exit(1);
}

/** The file is cut off after a whole period in which no more tests were to be expected. */
function waitOutGrace(): void {
  const wasExpectingMore = mayDeclareMore();
  grace = setOwnTimeout(() => {
    if (wasExpectingMore || !holdsLoop() || mayDeclareMore()) waitOutGrace();
    else cutOff();
  }, GRACE_MS);
}

export function cancelGrace(): void {
  if (grace !== undefined) cancel(grace);
  grace = undefined;
}

/** Returns whether there were any that had not run. */
export function runFinalHooks(): boolean {
  return file.root?.runAfterHooks() ?? false;
}

/** Call it whenever the tests may have come to an end. */
export function reviewEnd(): void {
  if (file.root?.isBusy || file.root?.isInHooks || isEvaluating() || runFinalHooks()) return;
  if (closeFile !== undefined && grace === undefined) waitOutGrace();
}

export function startWindingDown(close: () => void): void {
  closeFile = close;
  limitTimeBetweenSteps(cutOff);
  onInterrupt(interrupt);
}
