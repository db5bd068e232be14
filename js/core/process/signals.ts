// Signal events on `process`, and process.kill().
import * as native from "native:signals";
import { noteHandleOpened } from "../diagnostics/handles.ts";
import type { EventEmitter } from "../events/emitter.ts";
import { codedError, invalidArgType } from "../internal/errors.ts";
import { hasOwn, ownKeys } from "../internal/primordials.ts";
import defer * as errors from "../internal/system-errors.ts";
import { emit } from "./lifecycle.ts";

const { numbers } = native;
const names = ownKeys(numbers) as string[];

/** A few signals have two names. */
function forEachName(signal: number, visit: (name: string) => void): void {
  for (let index = 0; index < names.length; index++) {
    if (numbers[names[index]] === signal) visit(names[index]);
  }
}

/** Call it before a listener for the event `name` is added. */
export function startCatching(name: string): void {
  if (!hasOwn(numbers, name)) return;
  const signal = numbers[name];
  const id = native.listen(signal, () => forEachName(signal, (each) => emit(each, each, signal)));
  if (id < 0) throw errors.systemError(id, "uv_signal_start");
  if (id > 0) noteHandleOpened(id);
}

/** Call it after a listener for the event `name` was removed. */
export function stopCatchingIfUnheard(process: EventEmitter, name: string): void {
  if (!hasOwn(numbers, name)) return;
  let listeners = 0;
  forEachName(numbers[name], (each) => {
    listeners += process.listenerCount(each);
  });
  if (listeners === 0) native.stopListening(numbers[name]);
}

function signalNumber(signal: unknown): number {
  if (typeof signal === "number" && signal === (signal | 0)) return signal;
  const name = (signal || "SIGTERM") as string;
  if (!hasOwn(numbers, name)) throw codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(name)}`);
  return numbers[name];
}

export function kill(pid: number, signal?: unknown): true {
  // biome-ignore lint/suspicious/noDoubleEquals: Node takes a numeric string too
  if (pid != (pid | 0)) throw invalidArgType("pid", "of type number", pid);
  const status = native.kill(pid | 0, signalNumber(signal));
  if (status < 0) throw errors.systemError(status, "kill");
  return true;
}
