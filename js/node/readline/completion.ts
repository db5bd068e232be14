// What the tab key does with a completer's answer.
import { widthOf } from "./display.ts";
import type { Editor } from "./editor.ts";

export type Completions = [candidates: string[] | undefined, completed: string];

function commonPrefix(words: string[]): string {
  let prefix = words[0] ?? "";
  for (const word of words) {
    while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
  }
  return prefix;
}

/** An empty candidate parts two groups. */
function tabulate(candidates: string[], columns: number): string {
  const cellWidth = candidates.reduce((widest, word) => Math.max(widest, widthOf(word)), 0) + 2;
  const perRow = Number.isFinite(columns) ? Math.floor(columns / cellWidth) || 1 : 1;
  let table = "\r\n";
  let inRow = 0;
  let padding = "";
  for (const word of candidates) {
    const startsRow = word === "" || inRow === perRow;
    table += startsRow ? "\r\n" : padding;
    table += word || "\r\n";
    inRow = (startsRow ? 0 : inRow) + (word === "" ? 0 : 1);
    padding = word === "" ? "" : " ".repeat(cellWidth - widthOf(word));
  }
  return inRow === 0 ? table : `${table}\r\n\r\n`;
}

/** Completes as far as the candidates agree. If that is no further, a second tab lists them. */
export function applyCompletions(editor: Editor, answer: Completions, isSecondTab: boolean): void {
  const { 0: candidates, 1: completed } = answer;
  if (!candidates?.length) return;
  const { reader } = editor;
  const prefix = commonPrefix(candidates.filter((word) => word !== ""));
  if (prefix.startsWith(completed) && prefix.length > completed.length) {
    reader._insertString(prefix.slice(completed.length));
  } else if (!completed.startsWith(prefix)) {
    editor.replace(reader.cursor - completed.length, reader.cursor, prefix);
  } else if (isSecondTab) {
    editor.remember();
    reader._writeToOutput(tabulate(candidates, reader.columns));
    reader._refreshLine();
  }
}
