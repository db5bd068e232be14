// fork(): another script, in a process of its own, with a channel for messages.
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { validateObject } from "../../core/internal/validate.ts";
import process from "../process.ts";
import type { ChildProcess } from "./child.ts";
import { isGiven, type Options, refuseNullBytes, toPathText, toTexts } from "./options.ts";
import { spawn } from "./spawn.ts";
import { toStdioList } from "./stdio.ts";

/** With these a child would run its parent's code again, or write over its parent's reports. Each takes a value. */
const PARENTS_OWN = /^(?:-pe|-e|-p|--eval|--print|--cpu-prof-name|--explain-json|--timeline|--trace)(=|$)/;

function inheritedFlags(words: string[]): string[] {
  const kept: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const match = PARENTS_OWN.exec(words[index]);
    // In `-p -e CODE`, the first has no value of its own.
    if (match === null) kept.push(words[index]);
    else if (match[1] === "" && !PARENTS_OWN.test(words[index + 1] ?? "")) index++;
  }
  return kept;
}

function stdioWithChannel({ stdio, silent }: Options): unknown[] {
  if (typeof stdio === "string") return [...toStdioList(stdio), "ipc"];
  if (!Array.isArray(stdio)) return [...toStdioList(silent ? "pipe" : "inherit"), "ipc"];
  if (stdio.includes("ipc")) return stdio;
  const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
  throw codedError(Error, "ERR_CHILD_PROCESS_IPC_REQUIRED", message);
}

export function fork(modulePath: unknown, second?: unknown, third?: unknown): ChildProcess {
  const script = toPathText(modulePath, "modulePath");
  if (isGiven(second) && typeof second !== "object") throw invalidArgType("args", "an instance of Array", second);
  const args = Array.isArray(second) ? second : [];
  const given = (isGiven(second) && !Array.isArray(second) ? second : third) ?? {};
  validateObject(given, "options");

  const options = { __proto__: null, ...given, shell: false } as Options;
  const execPath = options.execPath || process.execPath;
  refuseNullBytes(execPath, "options.execPath");
  const execArgv = options.execArgv || process.execArgv;
  const flags = toTexts(execArgv, "options.execArgv");
  const words = [...(execArgv === process.execArgv ? inheritedFlags(flags) : flags), script, ...args];
  return spawn(execPath, words, { ...options, stdio: stdioWithChannel(options) });
}
