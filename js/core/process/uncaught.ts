// What happens to an error that nothing caught.
import { testHooks } from "../diagnostics/hooks.ts";
import defer * as report from "../errors/report.ts";
import { codedError, invalidArgType } from "../internal/errors.ts";
import { emit, emitExit, failScript, state } from "./lifecycle.ts";

export type Origin = "uncaughtException" | "unhandledRejection";

const UNCAUGHT_STATUS = 1;
const LISTENER_FAILED_STATUS = 7;

let captureCallback: ((error: unknown) => void) | null = null;

export function setUncaughtExceptionCaptureCallback(callback: unknown): void {
  if (callback !== null && typeof callback !== "function")
    throw invalidArgType("fn", "of type function or null", callback);
  if (callback !== null && captureCallback !== null) {
    const message = "`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active";
    throw codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
  }
  captureCallback = callback as typeof captureCallback;
}

export function hasUncaughtExceptionCaptureCallback(): boolean {
  return captureCallback !== null;
}

/** Returns whether the script took the error on. */
function offerToScript(error: unknown, origin: Origin): boolean {
  emit("uncaughtExceptionMonitor", error, origin);
  if (captureCallback === null) return emit("uncaughtException", error, origin);
  captureCallback(error);
  return true;
}

/** Returns only if the script has a listener for the error. Otherwise the script ends here. */
export function reportUncaught(error: unknown, origin: Origin = "uncaughtException"): void {
  try {
    if (offerToScript(error, origin)) {
      state.errorsHandled++;
      return;
    }
  } catch (listenerError) {
    failScript(LISTENER_FAILED_STATUS, report.describeUncaught(listenerError));
  }
  failWith(error);
}

/** Ends the script, after its `exit` event, whatever listens for uncaught errors. */
export function failWith(error: unknown): never {
  const description = report.describeUncaught(error);
  testHooks.observer?.crashing(error);
  if (!state.exiting) state.exitCode = UNCAUGHT_STATUS;
  try {
    emitExit();
  } catch {
    // The first error is the one to report.
  }
  return failScript(state.exitCode ?? UNCAUGHT_STATUS, description);
}
