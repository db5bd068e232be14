// The exit status, the `exit` event and the end of the script.
//
// `process` is made only if the script asks for it. Until then nothing can be listening, so its state lives here.
import * as native from "native:ending";
import { hooks, testHooks } from "../diagnostics/hooks.ts";
import { apply } from "../internal/primordials.ts";
import { validateInteger } from "../internal/validate.ts";
import { setTicksClosed } from "../loop/ticks.ts";

interface Emitter {
  emit(name: string, ...args: unknown[]): boolean;
}

export const failScript = native.fail;

export function endScript(status: number, resultJson?: string): never {
  hooks.observer?.exiting();
  return native.exit(testHooks.observer?.exiting(status) ?? status, resultJson);
}

interface State {
  process: Emitter | undefined;
  exitCode: number | undefined;
  exiting: boolean;
  /** How many uncaught errors the script has taken on. */
  errorsHandled: number;
}

export const state: State = {
  process: undefined,
  exitCode: undefined,
  exiting: false,
  errorsHandled: 0,
};

/** Calls `process.emit`, which libraries wrap, and returns whether anything listened. */
export function emit(...nameAndArgs: [string, ...unknown[]]): boolean {
  const { process } = state;
  return process !== undefined && !!apply(process.emit, process, nameAndArgs);
}

export function setExitCode(code: unknown): void {
  if (code === null || code === undefined) {
    state.exitCode = undefined;
    return;
  }
  const isNumeric = typeof code === "string" && code !== "" && !Number.isNaN(+code);
  const value = isNumeric ? +code : code;
  validateInteger(value, "code");
  state.exitCode = value | 0;
}

export function setExiting(exiting: boolean): void {
  state.exiting = exiting;
  setTicksClosed(exiting);
}

/** Emits `exit`, unless that has been done. */
export function emitExit(): void {
  if (state.exiting) return;
  setExiting(true);
  emit("exit", state.exitCode ?? 0);
}
