// TypeScript to JavaScript. Types become white space where they can, so that nothing moves.
import { transformSync } from "amaro";
import { Fault, misplacedJsx, nestingFault } from "./fault.ts";
import defer * as nameResolution from "./name-resolution.ts";
import { LINE_END, Source } from "./source.ts";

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

/** What may continue the statement or the class member on the line before. */
const CONTINUATION = /[([`+\-*/]|in\b|instanceof\b/y;
const DECLARING_WORD = /\b(?:namespace|module|enum|import)\b/g;
const LIKE_JSX = /<\/[\w.]*>|<[A-Za-z][^<]*\/>|<[A-Za-z][\w.]* +[\w-]+=["{]/;
const NAME = /[\w$\xaa-\ufefe]+/y;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** Whether a type that began a line may have been all that kept its neighbours apart. It takes its semicolon along. */
function mayJoinNeighbours(typeScript: string, javaScript: string): boolean {
  const [before, after] = [new Source(typeScript), new Source(javaScript)];
  const lineOrCommentEnd = /[\n\r\u2028\u2029]|\*\//g;
  while (lineOrCommentEnd.test(typeScript)) {
    const first = before.skipTrivia(lineOrCommentEnd.lastIndex);
    const kept = typeScript[first] === javaScript[first] ? first : after.skipTrivia(first);
    if (kept > first && matchAt(CONTINUATION, javaScript, kept) !== undefined) return true;
    lineOrCommentEnd.lastIndex = kept;
  }
  return false;
}

/** Whether there may be an import alias, or two blocks of one name. A false alarm costs only a parse. */
function mayNeedResolving(text: string): boolean {
  const source = new Source(text);
  const names = new Set<string>();
  for (const { 0: word, index } of text.matchAll(DECLARING_WORD)) {
    const start = source.skipTrivia(index + word.length);
    const name = matchAt(NAME, text, start);
    if (name === undefined) continue;
    const next = text[source.skipTrivia(start + name.length)];
    if (next === "=" || next === "." || (next === "{" && names.has(name))) return true;
    if (word !== "import") names.add(name);
  }
  return false;
}

/** amaro's types leave this out, and it passes it on to its compiler, which then keeps JSX as it is. */
function parserOptions(hasJsx: boolean): object {
  return { parser: { tsx: hasJsx, decorators: true } };
}

/** Nothing if white space cannot stand in for the types: enums, namespaces and parameter properties need code. */
function blankTypes(source: string, hasJsx: boolean): Stripped | undefined {
  try {
    const { code } = transformSync(source, { mode: "strip-only", ...parserOptions(hasJsx) });
    return mayJoinNeighbours(source, code) ? undefined : { code, typesMap: "" };
  } catch (error) {
    if ((error as CompilerError).code !== "UnsupportedSyntax") throw error;
    return undefined;
  }
}

function generate(source: string, hasJsx: boolean): Stripped {
  const { code, map = "" } = transformSync(source, {
    mode: "transform",
    ...parserOptions(hasJsx),
    sourceMap: true,
    deprecatedTsModuleAsError: false,
  });
  return { code, typesMap: JSON.parse(map).mappings };
}

function compile(source: string, hasJsx: boolean): Stripped {
  const blanked = blankTypes(source, hasJsx);
  if (blanked !== undefined) return blanked;
  // The source as it was written goes first, so that a fault has its true place.
  const generated = generate(source, hasJsx);
  const resolved = mayNeedResolving(source) ? nameResolution.resolveNames(source, hasJsx) : undefined;
  if (resolved === undefined) return generated;
  const { code, typesMap } = generate(resolved.text, hasJsx);
  return { code, typesMap: resolved.remap(typesMap) };
}

/** The compiler counts columns as a terminal shows them, so ask it again about a copy in which all are one wide. */
function exactColumn(source: string, hasJsx: boolean, error: CompilerError): number {
  const narrow = source.replace(/[^\n\r -~]/g, (character) => (/\s/.test(character) ? " " : "x"));
  try {
    if (narrow !== source) compile(narrow, hasJsx);
  } catch (second) {
    const { startLine, startColumn } = second as CompilerError;
    if (startLine === error.startLine) return startColumn + 1;
  }
  return error.startColumn + 1;
}

function toFault(source: string, hasJsx: boolean, error: CompilerError): Fault {
  const position = { line: error.startLine, column: exactColumn(source, hasJsx, error) };
  const line = source.split(LINE_END)[position.line - 1] ?? "";
  if (!hasJsx && LIKE_JSX.test(line)) return misplacedJsx(position);
  const isInvalid = error.code === "InvalidSyntax";
  return new Fault(error.message, position, `ERR_${isInvalid ? "INVALID" : "UNSUPPORTED"}_TYPESCRIPT_SYNTAX`);
}

/** Throws Fault. */
export function stripTypes(source: string, hasJsx: boolean): Stripped {
  try {
    return compile(source, hasJsx);
  } catch (error) {
    // The compiler reports faults as plain objects.
    if (!(error instanceof Error)) throw toFault(source, hasJsx, error as CompilerError);
    // It has two stacks to run out of: the engine's, and one in its own memory.
    if (!(error instanceof RangeError) && !/out of bounds/i.test(error.message)) throw error;
    throw nestingFault({ line: 1, column: 1 }, "the TypeScript compiler's limit of several hundred levels");
  }
}
