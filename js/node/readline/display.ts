// Draws the prompt and the line being edited, and keeps the terminal's cursor on the editor's.
import defer * as inspection from "../util/inspect.ts";
import { clearScreenDown, cursorTo, moveCursor } from "./cursor.ts";
import type { Interface } from "./interface.ts";

/** Counted from the start of the prompt. */
export interface Position {
  cols: number;
  rows: number;
}

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : inspection.getStringWidth(text);
}

/** Where the cursor is once `text` has been printed. */
export function positionAfter(text: string, columns: number, tabSize: number): Position {
  const isPlain = /^[ -~]*$/.test(text);
  let offset = isPlain ? text.length : 0;
  let rows = 0;
  for (const character of isPlain ? "" : inspection.stripVTControlCharacters(text)) {
    if (character === "\n") {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (character === "\t") {
      offset += tabSize - (offset % tabSize);
    } else {
      const width = widthOf(character);
      // A wide character is not split between two rows.
      if (width > 1 && (offset + 1) % columns === 0) offset++;
      offset += Math.min(width, 2);
    }
  }
  const cols = offset % columns;
  return { cols, rows: rows + (offset - cols) / columns };
}

export function redraw(reader: Interface): void {
  const { output } = reader;
  const text = reader._prompt + reader.line;
  const end = reader._getDisplayPos(text);
  const cursor = reader.getCursorPos();
  if (reader.prevRows) moveCursor(output, 0, -reader.prevRows);
  cursorTo(output, 0);
  clearScreenDown(output);
  reader._writeToOutput(text);
  // A terminal begins the next row only when a character needs it.
  if (end.cols === 0) reader._writeToOutput(" ");
  cursorTo(output, cursor.cols);
  if (end.rows > cursor.rows) moveCursor(output, 0, cursor.rows - end.rows);
  reader.prevRows = cursor.rows;
}

/** @param distance In UTF-16 code units. The cursor stops at the ends of the line. */
export function shiftCursor(reader: Interface, distance: number): void {
  if (distance === 0) return;
  const before = reader.getCursorPos();
  reader.cursor = Math.min(Math.max(reader.cursor + distance, 0), reader.line.length);
  const after = reader.getCursorPos();
  if (before.rows === after.rows) moveCursor(reader.output, after.cols - before.cols, 0);
  else reader._refreshLine();
}
