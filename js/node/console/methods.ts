// What a console's methods do, for the global one and for those of `new Console()`.
import { invalidArgType } from "../../core/internal/errors.ts";
import { apply, isArray } from "../../core/internal/primordials.ts";
import { now } from "../../core/loop/clock.ts";
import type { Level } from "../../core/process/output.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import defer * as inspection from "../util/inspect.ts";
import type { InspectOptions } from "../util/inspect.ts";
import defer * as tables from "./table.ts";

/** One console's destination and state. */
export interface Printer {
  console: object;
  indent: string;
  indentWidth: number;
  counts?: Map<string, number>;
  startTimes?: Map<string, number>;
  write(level: Level, line: string): void;
  usesColour(level: Level): boolean;
  inspectOptions?(level: Level): InspectOptions | undefined;
}

function optionsFor(printer: Printer, level: Level): InspectOptions {
  const options = printer.inspectOptions?.(level);
  return printer.usesColour(level) ? { colors: true, ...options } : { ...options };
}

function print(printer: Printer, level: Level, text: string): void {
  const { indent } = printer;
  printer.write(level, indent === "" ? text : indent + text.replaceAll("\n", `\n${indent}`));
}

function formatFor(printer: Printer, level: Level, values: unknown[]): string {
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  return inspection.formatWithOptions(optionsFor(printer, level), ...values);
}

function printerOf(level: Level): (printer: Printer, ...values: unknown[]) => void {
  return (printer, ...values) => print(printer, level, formatFor(printer, level, values));
}

/** Prints through the console's own method, so that a script which replaces that sees this line too. */
function forward(printer: Printer, level: Level, ...values: unknown[]): void {
  apply((printer.console as Record<Level, () => void>)[level], printer.console, values);
}

function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const hours = Math.floor(milliseconds / 3_600_000);
  const minutes = Math.floor(milliseconds / 60_000) % 60;
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0");
  if (hours === 0) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${hours}:${`${minutes}`.padStart(2, "0")}:${seconds} (h:mm:ss.mmm)`;
}

function printElapsed(printer: Printer, method: string, label: string, extras: unknown[]): void {
  const start = printer.startTimes?.get(label);
  if (start === undefined) warnings.issueWarning(`No such label '${label}' for console.${method}()`);
  else forward(printer, "log", "%s: %s", label, formatDuration(now() - start), ...extras);
}

function group(printer: Printer, ...label: unknown[]): void {
  if (label.length > 0) forward(printer, "log", ...label);
  printer.indent += " ".repeat(printer.indentWidth);
}

/** These speak to a debugger. With none attached they do nothing, in Node too. */
function forDebugger(): void {}

const methods = {
  log: printerOf("log"),
  info: printerOf("info"),
  debug: printerOf("debug"),
  warn: printerOf("warn"),
  error: printerOf("error"),
  dirxml: printerOf("log"),
  group,
  groupCollapsed: group,
  profile: forDebugger,
  profileEnd: forDebugger,
  timeStamp: forDebugger,

  groupEnd(printer: Printer): void {
    printer.indent = printer.indent.slice(printer.indentWidth);
  },

  dir(printer: Printer, value: unknown, options?: InspectOptions): void {
    print(
      printer,
      "log",
      inspection.inspect(value, { customInspect: false, ...optionsFor(printer, "log"), ...options }),
    );
  },

  time(printer: Printer, name: unknown = "default"): void {
    const label = `${name}`;
    printer.startTimes ??= new Map();
    if (printer.startTimes.has(label)) warnings.issueWarning(`Label '${label}' already exists for console.time()`);
    else printer.startTimes.set(label, now());
  },

  timeLog(printer: Printer, name: unknown = "default", ...extras: unknown[]): void {
    printElapsed(printer, "timeLog", `${name}`, extras);
  },

  timeEnd(printer: Printer, name: unknown = "default"): void {
    printElapsed(printer, "timeEnd", `${name}`, []);
    printer.startTimes?.delete(`${name}`);
  },

  count(printer: Printer, name: unknown = "default"): void {
    const label = `${name}`;
    printer.counts ??= new Map();
    const count = (printer.counts.get(label) ?? 0) + 1;
    printer.counts.set(label, count);
    forward(printer, "log", `${label}: ${count}`);
  },

  countReset(printer: Printer, name: unknown = "default"): void {
    if (!printer.counts?.delete(`${name}`)) warnings.issueWarning(`Count for '${name}' does not exist`);
  },

  assert(printer: Printer, condition: unknown, ...values: unknown[]): void {
    if (condition) return;
    if (typeof values[0] === "string") forward(printer, "warn", `Assertion failed: ${values[0]}`, ...values.slice(1));
    else forward(printer, "warn", "Assertion failed", ...values);
  },

  trace(printer: Printer, ...values: unknown[]): void {
    const trace = { name: "Trace", message: formatFor(printer, "error", values), stack: "" };
    Error.captureStackTrace(trace, run);
    forward(printer, "error", trace.stack);
  },

  /** Only a terminal is cleared. */
  clear(printer: Printer): void {
    if (printer.usesColour("log")) printer.write("log", "\x1b[1;1H\x1b[0J");
  },

  table(printer: Printer, data: unknown, columns?: unknown): void {
    if (columns !== undefined && !isArray(columns)) throw invalidArgType("properties", "an instance of Array", columns);
    const isTabular = typeof data === "object" && data !== null;
    forward(printer, "log", isTabular ? tables.formatTable(data, columns, optionsFor(printer, "log")) : data);
  },
};

export type MethodName = keyof typeof methods;
export const methodNames = Object.keys(methods) as MethodName[];

export function run(name: MethodName, printer: Printer, values: unknown[]): void {
  (methods[name] as (printer: Printer, ...values: unknown[]) => void)(printer, ...values);
}
