// What the reports read from one line of source.
import type { Site } from "native:diagnostics";
import type { Frame } from "../errors/stack.ts";
import { max, regExpExec, stringSlice, uncurry } from "../internal/primordials.ts";

type Line = Pick<Frame, "file" | "line" | "column" | "sourceLine">;

const trim = uncurry(String.prototype.trim);

const LONGEST_SOURCE = 160;

const PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/s;
const BACKGROUND_COMMENT = /\/[/*]\s*tickloop:\s*background\b/;
const NEW_PROMISE = /^new\s+Promise\b/;

/** Empty for the user's own code. */
export function packageOf(file: string): string {
  return regExpExec(PACKAGE, file)?.[1] ?? "";
}

export function toSite({ file, line, column, sourceLine }: Line): Site {
  let source = trim(sourceLine);
  if (source.length > LONGEST_SOURCE) {
    const start = max(0, column - LONGEST_SOURCE / 2);
    const end = start + LONGEST_SOURCE;
    source = `${start > 0 ? "…" : ""}${trim(stringSlice(sourceLine, start, end))}${end < sourceLine.length ? "…" : ""}`;
  }
  return { file, line, column, source };
}

/** Whether the user has said that work from this line is meant to outlast the script. */
export function isExempt({ sourceLine }: Line): boolean {
  return regExpExec(BACKGROUND_COMMENT, sourceLine) !== null;
}

/** Such a frame only calls the executor that is written inside it. */
export function makesPromise({ sourceLine, column }: Line): boolean {
  return regExpExec(NEW_PROMISE, stringSlice(sourceLine, column - 1)) !== null;
}
