// Stack traces in V8's form, at the user's own positions. Every runtime loads this file, so the work is in format.ts.
//
// The engine gives an error its `stack` with no hook to change it. So it is rewritten when it is first needed: by the
// built-ins that show errors, and by scripts, whose reads of `.stack` js/transform/stack-reads.ts sends here.
import { replaceStandard } from "../internal/originals.ts";
import { isError } from "../internal/primordials.ts";
import type { Position } from "../modules/interface.ts";
import defer * as format from "./format.ts";
import type { Frame } from "./frames.ts";
import defer * as frames from "./frames.ts";

export type { Frame };

/** A call stack that has been captured and not yet read. */
export interface Site {
  readonly stack?: string;
}

const { captureStackTrace: captureInEngine } = Error;

/** The latest `throw` of something that is not an error, and so has no stack. Its place is one in a ModuleInterface. */
export const lastThrow = { value: undefined as unknown, id: "", line: 0, column: 0 };

/** Gives an error's `stack` its final form, once. Any other value is left alone. */
export function normalizeStack(value: unknown): void {
  if (isError(value)) format.normalize(value);
}

/** The frames beneath the innermost call to `above`, as many as Error.stackTraceLimit allows. */
export function captureSite(above?: unknown): Site {
  const site: Site = {};
  captureInEngine(site, above as undefined);
  return site;
}

/** The user's frames, innermost first. */
export function resolveSite(site: Site): Frame[] {
  return frames.parseFrames(site.stack ?? "") ?? [];
}

/** Puts a place in the source `id` at the top of a new error's stack, unless that has been done. */
export function blame(error: Error, id: string, position: Position): Error {
  format.normalize(error, frames.frameAt(id, position));
  return error;
}

export function installStackTraces(): void {
  replaceStandard(Error, "captureStackTrace", function captureStackTrace(target: object, above?: unknown): void {
    if (Object(target) !== target) throw new TypeError("Invalid argument");
    format.assignStack(target, resolveSite(captureSite(above)));
  });
}
