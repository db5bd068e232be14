// The options of readline.createInterface(), which may also come as four arguments.
import type { EventEmitter } from "../../core/events/emitter.ts";
import { invalidArgType, invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateInteger, validateNumber } from "../../core/internal/validate.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import type { Completions } from "./completion.ts";
import type { Sink } from "./cursor.ts";

/** How long an escape character waits for the rest of a sequence, in milliseconds. */
export const ESCAPE_CODE_TIMEOUT = 500;

export interface Input extends EventEmitter {
  isRaw?: boolean;
  setRawMode?(isRaw: boolean): unknown;
  pause(): unknown;
  resume(): unknown;
}

export interface Output extends EventEmitter, Sink {
  isTTY?: boolean;
  columns?: number;
}

export type OnCompleted = (error: unknown, answer?: Completions) => void;
export type Completer = (line: string, done?: OnCompleted) => Completions | Promise<Completions> | undefined;

export interface Options {
  input: Input;
  output?: Output | null;
  completer?: Completer;
  terminal?: boolean;
  prompt?: string;
  history?: string[];
  historySize?: number;
  removeHistoryDuplicates?: boolean;
  crlfDelay?: number;
  escapeCodeTimeout?: number;
  tabSize?: number;
  signal?: SignalLike;
}

export type Arguments = [input: Input | Options, output?: Output, completer?: Completer, terminal?: boolean];

export function readOptions(...[first, output, completer, terminal]: Arguments): Options {
  const options = (first as Options)?.input
    ? (first as Options)
    : { input: first as Input, output, completer, terminal };
  const { tabSize, escapeCodeTimeout, signal, history, historySize } = options as Options;
  if (tabSize !== undefined) validateInteger(tabSize, "tabSize", 1, 2 ** 32 - 1);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue("input.escapeCodeTimeout", escapeCodeTimeout);
  }
  if (signal) validateAbortSignal(signal, "options.signal");
  if (history !== undefined && !Array.isArray(history))
    throw invalidArgType("history", "an instance of Array", history);
  if (historySize !== undefined) {
    validateNumber(historySize, "size");
    if (!(historySize >= 0)) throw outOfRange("size", ">= 0", historySize);
  }
  if (options.completer !== undefined && typeof options.completer !== "function") {
    throw invalidArgValue("completer", options.completer);
  }
  return options;
}
