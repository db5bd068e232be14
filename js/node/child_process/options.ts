// The arguments that every way of starting a child shares, checked as Node checks them.
import type { Program, Slot } from "native:children";
import { invalidArgType, invalidArgValue, outOfRange } from "../../core/internal/errors.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import { validateBoolean, validateInteger, validateObject, validateString } from "../../core/internal/validate.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as paths from "../fs/arguments.ts";
import process from "../process.ts";

export interface Options {
  argv0?: string | null;
  cwd?: unknown;
  detached?: boolean | null;
  encoding?: string | null;
  env?: Record<string, unknown> | null;
  execArgv?: string[];
  execPath?: string;
  gid?: number | null;
  input?: unknown;
  killSignal?: unknown;
  maxBuffer?: number | null;
  serialization?: unknown;
  shell?: boolean | string | null;
  signal?: SignalLike;
  silent?: unknown;
  stdio?: unknown;
  timeout?: number | null;
  uid?: number | null;
  windowsHide?: unknown;
  windowsVerbatimArguments?: unknown;
}

/** What to run, with any shell already put in front. Packages that wrap ChildProcess's `spawn` know this shape. */
export interface Command extends Options {
  file: string;
  /** The first is the program's own name. */
  args: string[];
  envPairs?: string[];
  cwd?: string;
}

export const DEFAULT_MAX_BUFFER = 1024 * 1024;
const LONGEST_LABEL = 100;

let hasWarnedOfShell = false;

export function isGiven<Value>(value: Value): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

/** The system would take one for the end of the text. */
export function refuseNullBytes(value: unknown, name: string): void {
  if (typeof value !== "string" || !value.includes("\0")) return;
  throw invalidArgValue(name, value, "must be a string without null bytes");
}

export function validateText(value: unknown, name: string): asserts value is string {
  validateString(value, name);
  refuseNullBytes(value, name);
}

export function toTexts(values: unknown[], name: string): string[] {
  return Array.from(values, (value, index) => {
    const text = `${value}`;
    refuseNullBytes(text, `${name}[${index}]`);
    return text;
  });
}

export function toPathText(path: unknown, name: string): string {
  return paths.pathText(paths.toPath(path, name));
}

export function validateTimeout(timeout: unknown): void {
  if (isGiven(timeout)) validateInteger(timeout, "timeout", 0);
}

export function validateMaxBuffer(maxBuffer: unknown): void {
  if (!isGiven(maxBuffer)) return;
  if (typeof maxBuffer !== "number") throw invalidArgType("options.maxBuffer", "of type number", maxBuffer);
  if (!(maxBuffer >= 0)) throw outOfRange("options.maxBuffer", ">= 0", maxBuffer);
}

function validateOptions(options: Options): void {
  const { argv0, shell } = options;
  for (const name of ["detached", "windowsHide", "windowsVerbatimArguments"] as const) {
    if (isGiven(options[name])) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ["uid", "gid"] as const) {
    if (isGiven(options[name])) validateInteger(options[name], `options.${name}`, -(2 ** 31), 2 ** 31 - 1);
  }
  if (isGiven(shell) && typeof shell !== "boolean" && typeof shell !== "string") {
    throw invalidArgType("options.shell", "one of type boolean or string", shell);
  }
  refuseNullBytes(shell, "options.shell");
  if (isGiven(argv0)) validateText(argv0, "options.argv0");
}

function toEnvPairs(env: Record<string, unknown>): string[] {
  const pairs: string[] = [];
  // Inherited members count, so that `Object.create(process.env)` works.
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const text = `${value}`;
    refuseNullBytes(name, `options.env['${name}']`);
    refuseNullBytes(text, `options.env['${name}']`);
    pairs.push(`${name}=${text}`);
  }
  return pairs;
}

function throughShell(shell: true | string, words: string[]): string[] {
  if (words.length > 1 && !hasWarnedOfShell) {
    hasWarnedOfShell = true;
    const message =
      "Passing args to a child process with shell option true can lead to security vulnerabilities, " +
      "as the arguments are not escaped, only concatenated.";
    warnings.issueWarning(message, "DeprecationWarning", "DEP0190");
  }
  return [shell === true ? "/bin/sh" : shell, "-c", words.join(" ")];
}

/** Reads `(file[, args][, options])`. */
export function readCommand(file: unknown, second: unknown, third: unknown): Command {
  validateText(file, "file");
  if (file === "") throw invalidArgValue("file", file, "cannot be empty");
  if (isGiven(second) && typeof second !== "object") throw invalidArgType("args", "of type object", second);
  const args = Array.isArray(second) ? toTexts(second, "args") : [];
  const given = isGiven(second) && !Array.isArray(second) ? second : third;
  if (given !== undefined) validateObject(given, "options");

  // With no prototype, so that a polluted Object.prototype cannot ask for a shell.
  const options = { __proto__: null, ...given } as Options;
  const cwd = isGiven(options.cwd) ? toPathText(options.cwd, "options.cwd") : undefined;
  validateOptions(options);
  const [program, ...rest] = options.shell ? throughShell(options.shell, [file, ...args]) : [file, ...args];
  return Object.assign(options, {
    args: [options.argv0 ?? program, ...rest],
    cwd,
    detached: !!options.detached,
    envPairs: toEnvPairs(options.env || process.env),
    file: program,
  });
}

export function toProgram(command: Command, slots: Slot[]): Program {
  const { file, args, envPairs, cwd, detached, uid, gid } = command;
  const toId = (id: typeof uid) => (isGiven(id) ? id >>> 0 : undefined);
  return {
    file,
    args: args ?? [file],
    envPairs: envPairs ?? toEnvPairs(process.env),
    cwd: cwd ?? "",
    detached: !!detached,
    uid: toId(uid),
    gid: toId(gid),
    slots,
  };
}

/** What reports call the child: the command as the script gave it. */
export function labelOf({ file, args = [], shell }: Command): string {
  const text = shell ? (args.at(-1) ?? file) : [file, ...args.slice(1)].join(" ");
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}...` : text;
}

export function spawnError(status: number, call: string, file: string, args: string[]): Error {
  return Object.assign(systemError(status, `${call} ${file}`), { path: file, spawnargs: args.slice(1) });
}

type FileArguments = [args: unknown[], options: Options, callback: unknown];

/** Reads the `[, args][, options][, callback]` of execFile() and execFileSync(). */
export function readFileArguments(given: unknown[]): FileArguments {
  const rest = [...given];
  const hasArgs = Array.isArray(rest[0]) || !isGiven(rest[0]);
  const args = (hasArgs ? rest.shift() : undefined) ?? [];
  if (!hasArgs && typeof rest[0] !== "object" && typeof rest[0] !== "function") {
    throw invalidArgType("args", "of type object", rest[0]);
  }
  const options = (typeof rest[0] === "function" ? undefined : rest.shift()) ?? {};
  validateObject(options, "options");
  if (isGiven(rest[0]) && typeof rest[0] !== "function") throw invalidArgType("callback", "of type function", rest[0]);
  return [args as unknown[], { __proto__: null, ...options } as Options, rest[0]];
}

/** The options of exec() and execSync(), which always ask for a shell. */
export function withShell(given: unknown): Options {
  const options = { __proto__: null, ...(given as object) } as Options;
  if (typeof options.shell !== "string") options.shell = true;
  return options;
}
