// The edits that keys make to the line of an Interface: insertion, deletion, the kill ring, undoing and history.
import type { Interface } from "./interface.ts";

const UNDO_LIMIT = 2048;
const KILL_RING_SIZE = 32;

interface Snapshot {
  line: string;
  cursor: number;
}

function kindOf(character: string): string {
  return /\s/.test(character) ? "space" : /\w/.test(character) ? "word" : "other";
}

export class Editor {
  /** While the arrow keys walk through the history, what its entries must begin with. */
  search: string | undefined;
  /** The last key pasted from the kill ring. */
  isYanking = false;
  #undoable: Snapshot[] = [];
  #redoable: Snapshot[] = [];
  readonly #killRing: string[] = [];
  #killIndex = 0;

  constructor(readonly reader: Interface) {}

  // The lengths of what lies next to the cursor, in UTF-16 code units.

  get characterLeft(): number {
    const { line, cursor } = this.reader;
    return Math.min(cursor, (line.codePointAt(cursor - 2) ?? 0) > 0xffff ? 2 : 1);
  }

  get characterRight(): number {
    const { line, cursor } = this.reader;
    return (line.codePointAt(cursor) ?? 0) > 0xffff ? 2 : 1;
  }

  get wordLeft(): number {
    const { line, cursor } = this.reader;
    let start = line.slice(0, cursor).trimEnd().length;
    const kind = kindOf(line.charAt(start - 1));
    while (start > 0 && kindOf(line[start - 1]) === kind) start--;
    return cursor - start;
  }

  /** Moving stops at white space after punctuation, but deleting goes through it to the next word. */
  wordRight(isDeleting: boolean): number {
    const { line, cursor } = this.reader;
    const word = isDeleting ? /^(?:\s+|\W+|\w+)\s*/ : /^(?:\s+|[^\w\s]+|\w+)\s*/;
    return word.exec(line.slice(cursor))?.[0].length ?? 0;
  }

  #snapshot(): Snapshot {
    return { line: this.reader.line, cursor: this.reader.cursor };
  }

  /** Call it before an edit that can be undone. */
  remember(): void {
    if (this.#undoable.push(this.#snapshot()) > UNDO_LIMIT) this.#undoable.shift();
  }

  #show(snapshot: Snapshot): void {
    Object.assign(this.reader, snapshot)._refreshLine();
  }

  #travel(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (snapshot === undefined) return;
    to.push(this.#snapshot());
    this.#show(snapshot);
  }

  undo(): void {
    this.#travel(this.#undoable, this.#redoable);
  }

  redo(): void {
    this.#travel(this.#redoable, this.#undoable);
  }

  forgetEdits(): void {
    this.#undoable = [];
    this.#redoable = [];
  }

  /** Leaves the cursor after `text`. */
  replace(start: number, end: number, text: string): void {
    const { line } = this.reader;
    this.#show({ line: line.slice(0, start) + text + line.slice(end), cursor: start + text.length });
  }

  insert(text: string): void {
    const { reader } = this;
    const { line, cursor } = reader;
    // Pasted text is only echoed: redrawing for each character would take quadratic time.
    const isPasted = !reader.isCompletionEnabled;
    const row = isPasted ? 0 : reader.getCursorPos().rows;
    this.remember();
    reader.line = cursor < line.length ? line.slice(0, cursor) + text + line.slice(cursor) : line + text;
    reader.cursor += text.length;
    if (!isPasted && (cursor < line.length || reader.getCursorPos().rows > row)) reader._refreshLine();
    else reader._writeToOutput(text);
  }

  /** @param distance From the cursor: negative for the text before it. */
  delete(distance: number): void {
    const { line, cursor } = this.reader;
    if (distance === 0 || (distance > 0 ? cursor >= line.length : line === "")) return;
    this.remember();
    this.replace(Math.min(cursor, cursor + distance), Math.max(cursor, cursor + distance), "");
  }

  /** Deletes to one end of the line, and keeps the text for yank(). */
  kill(side: "left" | "right"): void {
    const { line, cursor } = this.reader;
    const [start, end] = side === "left" ? [0, cursor] : [cursor, line.length];
    const text = line.slice(start, end);
    this.remember();
    if (text !== "" && text !== this.#killRing[0]) {
      if (this.#killRing.unshift(text) > KILL_RING_SIZE) this.#killRing.pop();
      this.#killIndex = 0;
    }
    this.replace(start, end, "");
  }

  yank(): void {
    if (this.#killRing.length === 0) return;
    this.isYanking = true;
    this.reader._insertString(this.#killRing[this.#killIndex]);
  }

  /** Exchanges the text just yanked for what was killed before it. */
  yankEarlier(): void {
    if (!this.isYanking || this.#killRing.length < 2) return;
    const { cursor } = this.reader;
    const start = cursor - this.#killRing[this.#killIndex].length;
    this.#killIndex = (this.#killIndex + 1) % this.#killRing.length;
    this.replace(start, cursor, this.#killRing[this.#killIndex]);
  }

  /** @param step 1 for an older entry and -1 for a newer. Past either end, the line is what was searched for. */
  recall(step: number): void {
    const { reader } = this;
    const { history } = reader;
    const end = step > 0 ? history.length : -1;
    if (history.length === 0 || reader.historyIndex === end) return;
    const search = this.search ?? "";
    let index = reader.historyIndex + step;
    while (index in history && (!history[index].startsWith(search) || history[index] === reader.line)) index += step;
    reader.historyIndex = index;
    const line = history[index] ?? search;
    this.remember();
    this.#show({ line, cursor: line.length });
  }
}
