// Turns what was thrown into a Problem. It must not fail, whatever that was.
import { packageOf } from "../../core/diagnostics/sites.ts";
import { framesOfError } from "../../core/errors/format.ts";
import { type Frame, knownSourceLine } from "../../core/errors/frames.ts";
import { adoptEngineError } from "../../core/errors/stack.ts";
import defer * as inspection from "../util/inspect.ts";
import type { Place, Problem } from "./events.ts";

/** How much of a long line is kept on either side of the column. */
const SOURCE_CONTEXT = 100;
const DEEPEST_CAUSE = 4;
const MOST_CAUSES = 10;
const SHOWN_ELSEWHERE = ["name", "message", "stack", "code", "cause", "errors"];
const OF_ASSERTIONS = ["actual", "expected", "operator", "generatedMessage", "diff", "showDiff"];
const WRITTEN_FRAME = /^\s+at (?:async )?(?:([^/\n]*) \()?(\/.*):(\d+):(\d+)\)?$/gm;

export function placeOf({ file, line, column, sourceLine, functionName }: Frame): Place {
  const indentation = sourceLine.length - sourceLine.trimStart().length;
  const start = Math.max(indentation, column - SOURCE_CONTEXT);
  const source = sourceLine.slice(start, column + SOURCE_CONTEXT).trimEnd();
  return { file, line, column, source, caret: Math.max(0, column - 1 - start), functionName };
}

function hasOwnFrame(frames: Frame[]): boolean {
  return frames.some(({ file }) => packageOf(file) === "");
}

/** A package such as supertest or axios makes its error far from the user's call, and then writes that into `stack`. */
function framesOf(error: Error): Frame[] {
  const traced = framesOfError(error);
  if (hasOwnFrame(traced) || typeof error.stack !== "string") return traced;
  // A message may quote the stack of another process.
  const text = error.stack.replace(String(error.message), "");
  const written = [...text.matchAll(WRITTEN_FRAME)].map(([, functionName = "", file, line, column]) => ({
    functionName,
    file,
    line: Number(line),
    column: Number(column),
    sourceLine: knownSourceLine(file, Number(line)),
  }));
  return hasOwnFrame(written) ? written : traced;
}

function show(value: unknown): string {
  return inspection.inspect(value, { depth: 4, breakLength: 100 });
}

function causesOf(error: Record<string, unknown>): unknown[] {
  if ("suppressed" in error) return [error.error, error.suppressed];
  const members = Array.isArray(error.errors) ? error.errors.slice(0, MOST_CAUSES) : [];
  return "cause" in error ? [error.cause, ...members] : members;
}

function describeError(type: string, thrown: Error, depth: number): Problem {
  const error = thrown as unknown as Record<string, unknown>;
  const isAssertion = "actual" in error && "expected" in error;
  const isNews = (key: string) => !SHOWN_ELSEWHERE.includes(key) && !(isAssertion && OF_ASSERTIONS.includes(key));
  return {
    type,
    name: String(error.name),
    message: typeof error.message === "string" ? error.message : show(error.message),
    code: error.code === undefined ? undefined : String(error.code),
    operator: isAssertion && typeof error.operator === "string" ? error.operator : undefined,
    actual: isAssertion ? show(error.actual) : undefined,
    expected: isAssertion ? show(error.expected) : undefined,
    properties: Object.keys(error)
      .filter(isNews)
      .map((key) => `${key}: ${show(error[key])}`),
    frames: framesOf(thrown).map(placeOf),
    causes: depth < DEEPEST_CAUSE ? causesOf(error).map((cause) => describeThrown(type, cause, depth + 1)) : [],
  };
}

export function describeThrown(type: string, thrown: unknown, depth = 0): Problem {
  try {
    adoptEngineError(thrown);
    if (Error.isError(thrown) || thrown instanceof Error) return describeError(type, thrown, depth);
    if (typeof thrown === "string") return { type, message: thrown };
    const advice = depth === 0 ? "That is the value that was thrown. An Error would also say where." : undefined;
    return { type, message: show(thrown), advice };
  } catch {
    return { type, message: "a value was thrown that cannot be printed" };
  }
}
