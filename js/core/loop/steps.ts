// Runs immediates and due timers, for as many steps and turns as the loop allows without a return to C++.
import { goOn, Step } from "native:loop";
import defer * as uncaught from "../process/uncaught.ts";
import { runImmediates } from "../timers/immediate.ts";
import { runTimers } from "../timers/run-timers.ts";

const { IMMEDIATES, TIMERS } = Step;

export function runSteps(first: number): void {
  try {
    for (let step = first; ; step = goOn()) {
      if (step === IMMEDIATES) runImmediates();
      else if (step === TIMERS) runTimers();
      else return;
    }
  } catch (cause) {
    // Callbacks are guarded, so this came from a handle. The batch that it was in cannot go on.
    uncaught.failWith(new TypeError("A pending Timeout or Immediate cannot be run. Was it frozen?", { cause }));
  }
}
