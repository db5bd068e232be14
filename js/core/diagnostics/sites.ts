// What the reports read from one line of source.
import type { Site } from "native:diagnostics";
import type { Frame } from "../errors/stack.ts";

type Line = Pick<Frame, "file" | "line" | "column" | "sourceLine">;

const LONGEST_SOURCE = 160;

const PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/s;
const BACKGROUND_COMMENT = /\/[/*]\s*tickloop:\s*background\b/;
/** An escape in a regular expression, a string that ends on this line, or a comment, which is captured. */
const STRING_OR_COMMENT = /\\.|(["'`])(?:\\.|(?!\1)[^\\])*\1|(\/\/.*|\/\*.*?(?:\*\/|$))/gs;
const NEW_PROMISE = /^new\s+Promise\b/;

/** Empty for the user's own code. */
export function packageOf(file: string): string {
  return PACKAGE.exec(file)?.[1] ?? "";
}

export function toSite({ file, line, column, sourceLine }: Line): Site {
  let source = sourceLine.trim();
  if (source.length > LONGEST_SOURCE) {
    const start = Math.max(0, column - LONGEST_SOURCE / 2);
    const end = start + LONGEST_SOURCE;
    source = `${start > 0 ? "…" : ""}${sourceLine.slice(start, end).trim()}${end < sourceLine.length ? "…" : ""}`;
  }
  return { file, line, column, source };
}

/** Whether the user has said that work from this line is meant to outlast the script. */
export function isExempt({ sourceLine }: Line): boolean {
  if (!BACKGROUND_COMMENT.test(sourceLine)) return false;
  STRING_OR_COMMENT.lastIndex = 0;
  for (let found = STRING_OR_COMMENT.exec(sourceLine); found !== null; found = STRING_OR_COMMENT.exec(sourceLine)) {
    if (BACKGROUND_COMMENT.test(found[2] ?? "")) return true;
  }
  return false;
}

/** Such a frame only calls the executor that is written inside it. */
export function makesPromise({ sourceLine, column }: Line): boolean {
  return NEW_PROMISE.test(sourceLine.slice(column - 1));
}
