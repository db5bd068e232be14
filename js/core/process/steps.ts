// The steps of the life cycle that src/runtime/core.cpp calls once the loop has stopped.
import { testHooks } from "../diagnostics/hooks.ts";
import defer * as stalls from "../diagnostics/stalled.ts";
import { dispatch } from "../loop/dispatch.ts";
import defer * as entry from "../modules/entry.ts";
import { clearImmediate, forEachImmediate, startImmediate } from "../timers/immediate.ts";
import { forEachTimer } from "../timers/table.ts";
import { cancel } from "../timers/timeout.ts";
import { emit, emitExit, setExiting, state } from "./lifecycle.ts";

const STALLED_AWAIT_STATUS = 13;

function testsGoOn(): boolean {
  const { observer } = testHooks;
  if (observer === undefined) return false;
  let goOn = false;
  const ask = (): void => {
    goOn = observer.idle();
  };
  dispatch(ask, [], false);
  return goOn;
}

export function beforeExit(): void {
  if (testsGoOn()) return;
  const { errorsHandled } = state;
  dispatch(emit, ["beforeExit", state.exitCode ?? 0], false);
  // Node follows a handled error with an immediate, so the loop turns once more and `beforeExit` comes again.
  if (state.errorsHandled !== errorsHandled) startImmediate(() => {}, undefined, true);
}

function end(): number {
  dispatch(emitExit, [], false);
  return state.exitCode ?? 0;
}

/** The end that `until` brings about. Returns the exit status. */
export function endAtHorizon(): number {
  testHooks.observer?.ending();
  const unfinished = entry.stalledModules();
  if (unfinished.length > 0) stalls.reportAwaitCutShort(unfinished);
  return end();
}

/** The end that comes when nothing holds the loop. Returns the exit status. */
export function endNaturally(): number {
  testHooks.observer?.ending();
  const stalled = state.exitCode ? [] : entry.stalledModules();
  if (stalled.length > 0) {
    stalls.reportStalledAwait(stalled);
    state.exitCode = STALLED_AWAIT_STATUS;
  }
  return end();
}

/** The host has more for a script that had finished. What was left pending then stays dropped. */
export function revive(): void {
  forEachTimer(cancel);
  forEachImmediate(clearImmediate);
  setExiting(false);
  state.exitCode = undefined;
}
