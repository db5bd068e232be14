// Reads the engine's stack traces, whose lines look like "name@url:line:column", and keeps the user's frames.
import { regExpExec, SafeMap, stringIndexOf, stringSlice } from "../internal/primordials.ts";
import { native } from "../modules/native.ts";
import type { Position } from "../modules/interface.ts";

export interface Frame extends Position {
  /** Empty for a nameless function and for a file's top level. */
  readonly functionName: string;
  readonly file: string;
  /** The text of the line, as it was when the file was loaded. */
  readonly sourceLine: string;
  /** If a source map led here, the frame in the file that runs. */
  readonly generated?: Frame;
  /** It is not on the stack, but awaits what is. */
  readonly isAsync?: boolean;
}

interface EngineFrame extends Frame {
  /** The frame follows an `async` on its line, and is not at a call. */
  readonly mayBeLauncher: boolean;
}

const ENGINE_FRAME = /^([^@]*)@(?:(.*):(\d+):(\d+)|\[\w+ code\]|wasm-function\[\d+\]|)$/s;
// Unicode's own class of name characters takes milliseconds to compile. Next to a name, this one is as good.
const NAME_PART = /[\w$#\xaa-\ufefe]/;
const CONSTRUCTION = /\bnew\s+(?:[\w$\xaa-\ufefe]+\.)*$/;
const ASYNC = /\basync\b/;
const LONGEST_CALLEE = 200;

/** By the engine's text of a frame. Null for one that is not the user's. */
const knownFrames = new SafeMap<string, EngineFrame | null>();
const knownLines = new SafeMap<string, string>();

function lineOf(id: string, line: number): string {
  const key = `${line}:${id}`;
  const text = knownLines.get(key) ?? native.sourceLine(id, line);
  knownLines.set(key, text);
  return text;
}

/** The text of a line that some frame has been at, or else nothing. */
export function knownSourceLine(file: string, line: number): string {
  const prefix = `${line}:`;
  let found = "";
  knownLines.forEach((text, key) => {
    if (key.startsWith(prefix) && native.nameOf(stringSlice(key, prefix.length)) === file) found = text;
  });
  return found;
}

export function frameAt(id: string, { line, column }: Position, functionName = ""): Frame {
  const frame = { functionName, file: native.nameOf(id), line, column, sourceLine: lineOf(id, line) };
  const origin = native.originOf(id, line, column);
  return origin === undefined ? frame : { ...origin, functionName, generated: frame };
}

/** Where type arguments that end at `end` begin, or `end` if there are none. */
function skipTypeArguments(text: string, end: number): number {
  let depth = 0;
  for (let index = end - 1; index >= 0 && end - index < LONGEST_CALLEE; index--) {
    if (text[index] === ">" && text[index - 1] !== "=") depth++;
    if (depth === 0) break;
    if (text[index] === "<" && --depth === 0) return index;
  }
  return end;
}

/** The engine points behind a name, at a call's parenthesis or at a dot. People expect the name, or its `new`. */
function startOfName(text: string, column: number): number {
  if (text[column - 1] === ".") return column + 1;
  let start = text[column - 1] === "(" ? skipTypeArguments(text, column - 1) : column - 1;
  while (start > 0 && regExpExec(NAME_PART, text[start - 1])) start--;
  const before = stringSlice(text, start > LONGEST_CALLEE ? start - LONGEST_CALLEE : 0, start);
  const construction = regExpExec(CONSTRUCTION, before);
  return start + 1 - (construction?.[0].length ?? 0);
}

/** Gives undefined for text that is not one of the engine's frames. */
function parseFrame(text: string): EngineFrame | null | undefined {
  const parts = regExpExec(ENGINE_FRAME, text);
  if (parts === null) return undefined;
  const id = parts[2];
  const position = id === undefined ? undefined : native.fromEngine(id, +parts[3], +parts[4]);
  if (position === undefined) return null;
  const line = lineOf(id, position.line);
  const column = startOfName(line, position.column);
  const name = parts[1] === "__tickloop_default" ? "default" : parts[1];
  const frame = frameAt(id, { line: position.line, column }, name === "global code" ? "" : name);
  // A minified line is long to search, and most frames are at a call.
  const isAtCall = line[position.column - 1] === "(";
  return { ...frame, mayBeLauncher: !isAtCall && regExpExec(ASYNC, stringSlice(line, 0, position.column)) !== null };
}

/**
 * Until its first await, an async function has two frames: its body's, and beneath it that of the code which launches
 * the body. The second has the function's first line and a column that means nothing. For an arrow function, only the
 * second has the name.
 */
function launches(frame: EngineFrame, body: Frame): boolean {
  const sharesName = body.functionName === "" || body.functionName === frame.functionName;
  return frame.mayBeLauncher && sharesName && body.file === frame.file && body.line >= frame.line;
}

/** Gives undefined unless the stack is in the engine's form. */
export function parseFrames(stack: string): Frame[] | undefined {
  const frames: Frame[] = [];
  let above: Frame | null = null;
  for (let start = 0; start < stack.length; ) {
    const newline = stringIndexOf(stack, "\n", start);
    const text = stringSlice(stack, start, newline < 0 ? stack.length : newline);
    const isFirst = start === 0;
    start += text.length + 1;

    const frame = knownFrames.has(text) ? knownFrames.get(text) : parseFrame(text);
    if (frame === undefined && isFirst) return undefined;
    if (frame === undefined) continue;
    knownFrames.set(text, frame);
    if (frame !== null && above !== null && launches(frame, above)) {
      frames[frames.length - 1] = { ...(above as Frame), functionName: frame.functionName };
      above = null;
    } else {
      if (frame !== null) frames[frames.length] = frame;
      above = frame;
    }
  }
  return frames;
}
