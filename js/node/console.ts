// The global console. It is on most scripts' start-up path, so it prints primitives itself, in a way that patched
// prototypes cannot break, and loads the rest when it is needed.
import defer * as consoleClass from "./console/class.ts";
import defer * as methods from "./console/methods.ts";
import type { MethodName, Printer } from "./console/methods.ts";
import { defineLazy, defineProperty } from "../core/internal/primordials.ts";
import { type Level, printLine, usesColour } from "../core/process/output.ts";

function show(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  return value === 0 && 1 / value < 0 ? "-0" : String(value);
}

function showInColour(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null) return "\x1b[1mnull\x1b[22m";
  const colour = value === undefined ? 90 : typeof value === "symbol" ? 32 : 33;
  return `\x1b[${colour}m${show(value)}\x1b[39m`;
}

/** What stands in place of a directive such as %s, or undefined if that takes the inspector. */
function substitute(directive: string, value: unknown): string | undefined {
  if (directive === "s") return show(value);
  if (directive === "c") return "";
  if (typeof value === "symbol") return undefined;
  if (directive === "f") return show(parseFloat(value as string));
  if (directive === "d") return show(typeof value === "bigint" ? value : Number(value));
  // biome-ignore lint/correctness/useParseIntRadix: Node reads "0x10" as 16
  if (directive === "i") return show(typeof value === "bigint" ? value : parseInt(value as string));
  return undefined;
}

/** As util.format, or undefined if that takes the inspector. */
function formatPrimitives(level: Level, values: unknown[]): string | undefined {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value === "function" || (typeof value === "object" && value !== null)) return undefined;
  }
  const template = values[0];
  let line = "";
  let next = 0;
  if (typeof template === "string") {
    if (values.length === 1) return template;
    next = 1;
    for (let index = 0; index < template.length; index++) {
      if (template[index] !== "%" || index + 1 === template.length) {
        line += template[index];
        continue;
      }
      const directive = template[++index];
      const text =
        directive === "%" ? "%" : next < values.length ? substitute(directive, values[next++]) : `%${directive}`;
      if (text === undefined) return undefined;
      line += text;
    }
  }
  const showValue = usesColour(level) ? showInColour : show;
  for (; next < values.length; next++) line += next === 0 ? showValue(values[next]) : ` ${showValue(values[next])}`;
  return line;
}

const console: Record<string, unknown> = {};
const printer: Printer = { console, indent: "", indentWidth: 2, write: printLine, usesColour };

function defineLevel(level: Level): void {
  console[level] = {
    [level](...values: unknown[]): void {
      const line = printer.indent === "" ? formatPrimitives(level, values) : undefined;
      if (line === undefined) methods.run(level, printer, values);
      else printLine(level, line);
    },
  }[level];
}

// biome-ignore format: a table
const otherMethods: MethodName[] = [
  "dir", "time", "timeEnd", "timeLog", "trace", "assert", "clear", "count", "countReset", "group", "groupEnd", "table",
  "dirxml", "groupCollapsed", "profile", "profileEnd", "timeStamp",
];

defineLevel("log");
defineLevel("info");
defineLevel("debug");
defineLevel("warn");
defineLevel("error");
for (let index = 0; index < otherMethods.length; index++) {
  const name = otherMethods[index];
  console[name] = { [name]: (...values: unknown[]): void => methods.run(name, printer, values) }[name];
}
defineLazy(console, "Console", () => consoleClass.consoleClassFor(console), true);
defineProperty(console, Symbol.toStringTag, { __proto__: null, value: "console", configurable: true } as object);

export default console;
