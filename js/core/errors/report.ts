// Describes an uncaught error for the host and for stderr. It must not fail, whatever was thrown or has been patched.
import { hasOwn, isError, regExpExec } from "../internal/primordials.ts";
import { native } from "../modules/native.ts";
import { headline, topFrame } from "./format.ts";
import { type Frame, frameAt } from "./frames.ts";
import { lastThrow, adoptEngineError } from "./stack.ts";

const inspection = builtin("node/util/inspect");

export interface Description {
  readonly name: string;
  readonly message: string;
  readonly code: string;
  readonly stack: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** All of the above with the source line, laid out for a terminal. */
  readonly report: string;
}

const { keys } = Object;

/** How much of a long line is shown on either side of the column. */
const CONTEXT = 100;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\udc00-\udfff]/u;
const DOUBLE_WIDTH = /[\ud800-\udbff\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/;

const COMMONJS_NAME = /^Can't find variable: (require|module|exports|__filename|__dirname)$/;
const IN_ITS_PLACE: Record<string, string> = {
  require: "import, or createRequire from node:module",
  module: "export or import.meta.main",
  exports: "export",
  __filename: "import.meta.filename",
  __dirname: "import.meta.dirname",
};
/** How many levels of causes and suppressed errors are shown. */
const DEPTH = 5;

function attempt(action: () => unknown, otherwise = ""): string {
  try {
    const text = action();
    return typeof text === "string" ? text : otherwise;
  } catch {
    return otherwise;
  }
}

/** A source may hold characters that a terminal would obey. */
function printable(character: string): string {
  const isControl = (character < " " && character !== "\t") || (character >= "\x7f" && character <= "\x9f");
  return isControl ? "\ufffd" : character;
}

function blankAsWide(character: string): string {
  if (character < "\x80") return character === "\t" ? character : " ";
  if (regExpExec(DOUBLE_WIDTH, character)) return "  ";
  return regExpExec(ZERO_WIDTH, character) ? "" : " ";
}

/** The place, its line and a caret. */
function excerpt({ file, line, column, sourceLine, generated }: Frame): string {
  // A source map may lead to a file whose text is not at hand.
  if (sourceLine === "" && generated !== undefined) return `${file}:${line}:${column}\n\n`;
  const start = column > CONTEXT ? column - CONTEXT : 0;
  let shown = start > 0 ? "..." : "";
  let indent = start > 0 ? "   " : "";
  for (let index = start; index < sourceLine.length && index < column + CONTEXT; index++) {
    shown += printable(sourceLine[index]);
    if (index < column - 1) indent += blankAsWide(sourceLine[index]);
  }
  if (sourceLine.length > column + CONTEXT) shown += "...";
  return `${file}:${line}:${column}\n${shown}\n${indent}^\n\n`;
}

function show(error: unknown, stack: string, hasPlace: boolean): string {
  if (!isError(error)) return `Uncaught ${inspection.inspect(error)}`;
  const properties = keys(error);
  const isPlain = !("cause" in error || "errors" in error || "suppressed" in error);
  // Most errors have nothing to add to their stacks, and the inspector takes a while to load.
  if (isPlain && properties.length === 0 && hasPlace) return stack;
  if (isPlain && properties.length === 1 && properties[0] === "code" && !hasPlace) {
    return `${error.name} [${(error as { code?: unknown }).code}]: ${error.message}`;
  }
  return inspection.inspect(error, { depth: DEPTH }) + showSuppressed(error, DEPTH);
}

/** A SuppressedError says nothing of its own, and the inspector leaves out the two errors that it stands for. */
function showSuppressed(thrown: unknown, depth: number): string {
  if (depth === 0 || !isError(thrown) || !hasOwn(thrown, "suppressed") || !hasOwn(thrown, "error")) return "";
  const { error, suppressed } = thrown as SuppressedError;
  const part = (label: string, value: unknown): string =>
    `\n\n[${label}]: ${inspection.inspect(value, { depth })}${showSuppressed(value, depth - 1)}`;
  return part("error", error) + part("suppressed", suppressed);
}

function advice(message: string): string {
  const name = regExpExec(COMMONJS_NAME, message)?.[1];
  return name === undefined ? "" : `\n\n${name} is not defined in ES module scope. Use ${IN_ITS_PLACE[name]}.`;
}

function placeOfThrow(thrown: unknown): Frame | undefined {
  const { value, id, line, column } = lastThrow;
  return id !== "" && value === thrown ? frameAt(id, native.fromInterface(id, line, column)) : undefined;
}

export function describeUncaught(error: unknown): Description {
  const thrownAt = placeOfThrow(error);
  adoptEngineError(error);
  const isObject = Object(error) === error;
  const field = (name: string): string => attempt(() => isObject && (error as Record<string, unknown>)[name]);
  const stack = field("stack");
  const frame = topFrame(error as object) ?? thrownAt;
  const summary = isError(error) ? headline(error) : attempt(() => String(error), "An unprintable value");
  const body = attempt(() => show(error, stack, frame !== undefined), stack || summary) + advice(field("message"));
  return {
    name: field("name"),
    message: isError(error) ? field("message") : field("message") || summary,
    code: field("code"),
    stack,
    file: frame?.file ?? "",
    line: frame?.line ?? 0,
    column: frame?.column ?? 0,
    report: frame === undefined ? body : excerpt(frame) + body,
  };
}
