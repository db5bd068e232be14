// spawn(), and the time-out and abort signal that may end its child.
import { AbortError } from "../../core/internal/errors.ts";
import { validateAbortSignal } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clearTimeout, setTimeout } from "../../core/timers/timeout.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import { type ChildProcess, ChildProcessConstructor } from "./child.ts";
import { readCommand, validateTimeout } from "./options.ts";
import { toKillSignal } from "./signals.ts";

/** `close` is for a child whose status was lost, and which so has no `exit`. */
function whenGone(child: ChildProcess, tidy: () => void): void {
  child.once("exit", tidy).once("close", tidy);
}

function killOnAbort(child: ChildProcess, signal: aborts.SignalLike, killSignal: number): void {
  function abort(): void {
    if (child.kill(killSignal)) child.emit("error", new AbortError(undefined, { cause: signal.reason }));
  }
  if (signal.aborted) {
    nextTick(abort);
    return;
  }
  const subscription = aborts.onAbort(signal, abort);
  whenGone(child, () => subscription.remove());
}

export function spawn(file: unknown, args?: unknown, options?: unknown): ChildProcess {
  const command = readCommand(file, args, options);
  const { timeout, signal } = command;
  validateTimeout(timeout);
  validateAbortSignal(signal, "options.signal");
  const killSignal = toKillSignal(command.killSignal);

  const child = new ChildProcessConstructor();
  child.spawn(command);
  if (child.pid === undefined) return child;
  if (timeout) {
    // It holds the loop even if the child does not: children/spawn-timeout-outlives-unref.cjs.
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    whenGone(child, () => clearTimeout(timer));
  }
  if (signal !== undefined) killOnAbort(child, signal, killSignal);
  return child;
}
