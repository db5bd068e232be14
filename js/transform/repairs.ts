// Faults of the engine's parser. js/core/repairs has those that are mended as the script runs.
import type { LabeledStatement, Literal } from "acorn";
import { ADDED_COLON } from "../core/modules/marks.ts";
import type { Edits } from "./edits.ts";
import type { Path } from "./walk.ts";

/** The engine counts U+2028 or U+2029 in a string as the end of a line only if a backslash continues that line. */
export function countSeparators(edits: Edits, { node, parent }: Path<Literal>): void {
  if (typeof node.value !== "string" || !/[\u2028\u2029]/.test(node.value)) return;
  const isErased = parent !== undefined && /^(Import|Export)(?!Expression|Default)/.test(parent.node.type);
  if (isErased) return;
  for (const { 0: found, index } of (node.raw as string).matchAll(/\\.|[\u2028\u2029]/gs)) {
    const start = node.start + index;
    if (found.length === 1) edits.overwrite({ start, end: start }, `\\u${found.charCodeAt(0).toString(16)}\\`);
  }
}

/** JavaScriptCore 2.50 to 2.54 refuse a comment between a label and its colon. */
export function joinLabel(edits: Edits, { label }: LabeledStatement): void {
  const colon = edits.source.skipTrivia(label.end);
  if (!edits.source.text.slice(label.end, colon).includes("/")) return;
  edits.overwrite({ start: label.end, end: label.end }, ADDED_COLON);
  edits.replaceWord({ start: colon, end: colon + 1 }, "");
}
