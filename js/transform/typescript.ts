// TypeScript to JavaScript. Types become white space where they can, so that nothing moves.
import { transformSync } from "amaro";
import { Fault, nestingFault, unsupported } from "./fault.ts";
import { LINE_END } from "./source.ts";

export interface Stripped {
  readonly code: string;
  /** Source-map mappings, or nothing if every position stays as it was. */
  readonly typesMap: string;
}

interface CompilerError {
  readonly code: "InvalidSyntax" | "UnsupportedSyntax";
  readonly message: string;
  readonly startLine: number;
  readonly startColumn: number;
}

function compile(source: string): Stripped {
  try {
    return { code: transformSync(source, { mode: "strip-only" }).code, typesMap: "" };
  } catch (error) {
    if ((error as CompilerError).code !== "UnsupportedSyntax") throw error;
  }
  // Enums, namespaces and parameter properties need code of their own.
  const { code, map = "" } = transformSync(source, {
    mode: "transform",
    sourceMap: true,
    deprecatedTsModuleAsError: false,
  });
  return { code, typesMap: JSON.parse(map).mappings };
}

/** The compiler counts columns as a terminal shows them, so ask it again about a copy in which all are one wide. */
function exactColumn(source: string, error: CompilerError): number {
  const narrow = source.replace(/[^\n\r -~]/g, (character) => (/\s/.test(character) ? " " : "x"));
  try {
    if (narrow !== source) compile(narrow);
  } catch (second) {
    const { startLine, startColumn } = second as CompilerError;
    if (startLine === error.startLine) return startColumn + 1;
  }
  return error.startColumn + 1;
}

function toFault(source: string, error: CompilerError): Fault {
  const position = { line: error.startLine, column: exactColumn(source, error) };
  const line = source.split(LINE_END)[position.line - 1] ?? "";
  if (/<\/[\w.]*>|<[A-Za-z][^<]*\/>|<[A-Za-z][\w.]* +[\w-]+=["{]/.test(line)) return unsupported("JSX is", position);
  const isInvalid = error.code === "InvalidSyntax";
  return new Fault(error.message, position, `ERR_${isInvalid ? "INVALID" : "UNSUPPORTED"}_TYPESCRIPT_SYNTAX`);
}

/** Throws Fault. */
export function stripTypes(source: string): Stripped {
  try {
    return compile(source);
  } catch (error) {
    // The compiler reports faults as plain objects.
    if (!(error instanceof Error)) throw toFault(source, error as CompilerError);
    // It has two stacks to run out of: the engine's, and one in its own memory.
    if (!(error instanceof RangeError) && !/out of bounds/i.test(error.message)) throw error;
    throw nestingFault({ line: 1, column: 1 }, "the TypeScript compiler's limit of several hundred levels");
  }
}
