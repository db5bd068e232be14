// What each key does at a terminal.
import defer * as signals from "../../core/process/signals.ts";
import defer * as processModule from "../process.ts";
import { clearScreenDown, cursorTo } from "./cursor.ts";
import { Editor } from "./editor.ts";
import type { Interface } from "./interface.ts";
import type { Key } from "./keys.ts";
import { type CarriageReturn, LINE_END } from "./lines.ts";

type Action = (editor: Editor, reader: Interface) => void;

const move =
  (distance: (editor: Editor) => number): Action =>
  (editor, reader) =>
    reader._moveCursor(distance(editor));

function suspend(_editor: Editor, reader: Interface): void {
  if (reader.emit("SIGTSTP")) return;
  const process = processModule.default;
  process.once("SIGCONT", () => {
    if (!reader.paused) {
      reader.pause();
      reader.emit("SIGCONT");
    }
    reader._setRawMode(true);
    reader._refreshLine();
  });
  reader._setRawMode(false);
  signals.kill(process.pid, "SIGTSTP");
}

function clearScreen(_editor: Editor, reader: Interface): void {
  cursorTo(reader.output, 0, 0);
  clearScreenDown(reader.output);
  reader._refreshLine();
}

/** Each action, after the keys that it is bound to. */
const BINDINGS: [string, Action][] = [
  ["left ctrl+b", move((editor) => -editor.characterLeft)],
  ["right ctrl+f", move((editor) => editor.characterRight)],
  ["ctrl+left meta+b", move((editor) => -editor.wordLeft)],
  ["ctrl+right meta+f", move((editor) => editor.wordRight(false))],
  ["home ctrl+a", move(() => -Infinity)],
  ["end ctrl+e", move(() => Infinity)],
  ["backspace ctrl+h", (editor) => editor.delete(-editor.characterLeft)],
  ["delete ctrl+d", (editor) => editor.delete(editor.characterRight)],
  ["ctrl+w ctrl+backspace meta+backspace", (editor) => editor.delete(-editor.wordLeft)],
  ["ctrl+delete meta+delete meta+d", (editor) => editor.delete(editor.wordRight(true))],
  ["ctrl+u ctrl+shift+backspace", (editor) => editor.kill("left")],
  ["ctrl+k ctrl+shift+delete", (editor) => editor.kill("right")],
  ["ctrl+y", (editor) => editor.yank()],
  ["meta+y", (editor) => editor.yankEarlier()],
  ["up ctrl+p", (editor) => editor.recall(1)],
  ["down ctrl+n", (editor) => editor.recall(-1)],
  ["ctrl+l", clearScreen],
  ["ctrl+z", suspend],
];
const ACTIONS = new Map(BINDINGS.flatMap(([keys, action]) => keys.split(" ").map((key) => [key, action] as const)));

/** Shift counts only together with control, and control hides meta. */
function chordOf({ name, ctrl, meta, shift }: Key): string {
  if (ctrl) return shift ? `ctrl+shift+${name}` : `ctrl+${name}`;
  return meta ? `meta+${name}` : `${name}`;
}

/** What only the Interface can do about a key. */
export interface Requests {
  /** Ctrl+C or Ctrl+D ends the input. */
  quit(chord: string): void;
  complete(isSecondTab: boolean): void;
}

export class Keyboard {
  readonly editor: Editor;
  #previousName: string | undefined;

  constructor(
    private readonly reader: Interface,
    private readonly carriageReturn: CarriageReturn,
    private readonly requests: Requests,
  ) {
    this.editor = new Editor(reader);
  }

  press(text: unknown, key: Key): void {
    const { editor, reader } = this;
    const chord = chordOf(key);
    const isSecondTab = this.#previousName === "tab";
    this.#previousName = key.name;
    if (!key.meta || key.name !== "y") editor.isYanking = false;
    this.#followSearch((chord === "up" || chord === "down") && !key.shift);

    const first = key.sequence?.[0];
    if (first === "\x1f") editor.undo();
    else if (first === "\x1e") editor.redo();
    else if (key.name === "escape" || this.#endsInput(chord, reader.line === "" && reader.cursor === 0)) return;
    else if (key.ctrl || key.meta) ACTIONS.get(chord)?.(editor, reader);
    else if (this.#endsLine(chord)) return;
    else if (chord === "tab" && reader.completer && reader.isCompletionEnabled) this.requests.complete(isSecondTab);
    else if (ACTIONS.has(chord)) ACTIONS.get(chord)?.(editor, reader);
    else if (typeof text === "string" && text !== "") this.#type(text);
  }

  /** A dumb terminal cannot move its cursor, so the line only grows. */
  pressAtDumbTerminal(text: unknown, key: Key): void {
    if (key.name === "escape" || this.#endsInput(chordOf(key), true) || this.#endsLine(key.name)) return;
    if (typeof text !== "string" || text === "") return;
    this.reader.line += text;
    this.reader.cursor += text.length;
    this.reader._writeToOutput(text);
  }

  #followSearch(isSearching: boolean): void {
    const { editor, reader } = this;
    if (isSearching) {
      editor.search ??= reader.line.slice(0, reader.cursor);
    } else if (editor.search !== undefined) {
      editor.search = undefined;
      if (reader.historyIndex === reader.history.length) reader.historyIndex = -1;
    }
  }

  #endsInput(chord: string, mayEnd: boolean): boolean {
    if (chord === "ctrl+c") {
      if (!this.reader.emit("SIGINT")) this.requests.quit("Ctrl+C");
      return true;
    }
    if (chord !== "ctrl+d" || !mayEnd) return false;
    this.requests.quit("Ctrl+D");
    return true;
  }

  #endsLine(name: string | undefined): boolean {
    const followsReturn = this.carriageReturn.take();
    if (name === "return") this.carriageReturn.note();
    if (name === "return" || (name === "enter" && !followsReturn)) this.reader._line();
    return name === "return" || name === "enter";
  }

  #type(text: string): void {
    for (const [index, part] of text.split(LINE_END).entries()) {
      if (index > 0) this.reader._line();
      this.reader._insertString(part);
    }
  }
}
