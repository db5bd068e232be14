// What the Interfaces of node:readline and node:readline/promises share.
//
// The members that begin with an underscore have Node's names, because libraries call and replace them: to hide a
// password, say. So the other files go through them too.
import { EventEmitter, type Listener } from "../../core/events/emitter.ts";
import { AbortError, codedError } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as iteration from "../events/on.ts";
import defer * as processModule from "../process.ts";
import defer * as inspection from "../util/inspect.ts";
import defer * as bindings from "./bindings.ts";
import type { Keyboard } from "./bindings.ts";
import defer * as completion from "./completion.ts";
import type { Completions } from "./completion.ts";
import defer * as display from "./display.ts";
import type { Position } from "./display.ts";
import type { Key } from "./keys.ts";
import type { CarriageReturn, LineSplitter } from "./lines.ts";
import type { Completer, Input, Output } from "./options.ts";

/** The input is paused while an iterator has more lines than this unread. */
const UNREAD_LINES = 1024;

/** A symbol and not private fields, because old libraries inherit with `Interface.call(this)`. */
export const inner = Symbol("readline");

interface Inner {
  readonly carriageReturn: CarriageReturn;
  readonly splitter: LineSplitter;
  readonly removesDuplicates: boolean;
  /** A terminal of that kind is edited without escape sequences. */
  isDumb: boolean;
  keyboard?: Keyboard;
  lines?: AsyncIterableIterator<unknown>;
  rejectQuestion?: (error: Error) => void;
}

export function isDumbTerminal(): boolean {
  return processModule.default.env.TERM === "dumb";
}

function checkOpen(reader: Interface): void {
  if (reader.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
}

function keyboardOf(reader: Interface): Keyboard {
  reader[inner].keyboard ??= new bindings.Keyboard(reader, reader[inner].carriageReturn, {
    complete: (isSecondTab) => reader._tabComplete(isSecondTab),
    quit(chord) {
      reader.close();
      reader[inner].rejectQuestion?.(new AbortError(`Aborted with ${chord}`));
    },
  });
  return reader[inner].keyboard;
}

export abstract class Interface extends EventEmitter {
  declare [inner]: Inner;
  declare input: Input;
  declare output: Output | null | undefined;
  declare terminal: boolean;
  declare completer: Completer | undefined;
  declare isCompletionEnabled: boolean;
  declare crlfDelay: number;
  declare escapeCodeTimeout: number;
  declare tabSize: number;
  declare line: string;
  declare cursor: number;
  /** Newest first. */
  declare history: string[];
  declare historyIndex: number;
  declare historySize: number;
  /** The row of the cursor when the line was last drawn. */
  declare prevRows: number | undefined;
  declare paused: boolean | undefined;
  declare closed: boolean | undefined;
  declare _prompt: string;
  declare _oldPrompt: string;
  declare _questionCallback: ((answer: string) => void) | null | undefined;

  abstract _tabComplete(isSecondTab: boolean): void;

  get columns(): number {
    return this.output?.columns || Infinity;
  }

  setPrompt(prompt: string): void {
    this._prompt = prompt;
  }

  getPrompt(): string {
    return this._prompt;
  }

  prompt(preserveCursor?: boolean): void {
    if (this.paused) this.resume();
    if (this.terminal && !isDumbTerminal()) {
      if (!preserveCursor) this.cursor = 0;
      this._refreshLine();
    } else {
      this._writeToOutput(this._prompt);
    }
  }

  write(data: unknown, key?: Key): void {
    checkOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  }

  pause(): this | undefined {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this | undefined {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit("close");
  }

  /** Abandons the line being edited, and begins the next row. */
  clearLine(): void {
    this._moveCursor(Infinity);
    this._writeToOutput("\r\n");
    this.line = "";
    this.cursor = 0;
    this.prevRows = 0;
  }

  getCursorPos(): Position {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    this[inner].lines ??= iteration.iterateEvents(
      this,
      "line",
      { close: ["close"], highWaterMark: UNREAD_LINES },
      true,
    );
    return this[inner].lines;
  }

  _setRawMode(isRaw: boolean): boolean | undefined {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(isRaw);
    return wasRaw;
  }

  _writeToOutput(text: string): void {
    validateString(text, "stringToWrite");
    this.output?.write(text);
  }

  _getCursorPos(): Position {
    return this.getCursorPos();
  }

  _getDisplayPos(text: string): Position {
    return display.positionAfter(text, this.columns, this.tabSize);
  }

  _refreshLine(): void {
    display.redraw(this);
  }

  _moveCursor(distance: number): void {
    display.shiftCursor(this, distance);
  }

  _insertString(text: string): void {
    keyboardOf(this).editor.insert(text);
  }

  _normalWrite(chunk: unknown): void {
    if (chunk === undefined) return;
    for (const line of this[inner].splitter.split(chunk)) this._onLine(line);
  }

  _ttyWrite(text: unknown, key?: Key): void {
    if (this[inner].isDumb) keyboardOf(this).pressAtDumbTerminal(text, key ?? {});
    else keyboardOf(this).press(text, key ?? {});
  }

  /** Gives the line to report, which a listener for `history` cannot change. */
  _addHistory(): string {
    const { line, history } = this;
    if (this.historySize === 0 || line.trim() === "") return line;
    if (history[0] !== line) {
      const duplicate = this[inner].removesDuplicates ? history.indexOf(line) : -1;
      if (duplicate >= 0) history.splice(duplicate, 1);
      if (history.unshift(line) > this.historySize) history.pop();
    }
    this.historyIndex = -1;
    this.emit("history", history);
    return line;
  }

  /** Enters the line being edited. */
  _line(): void {
    const line = this._addHistory();
    keyboardOf(this).editor.forgetEdits();
    this.clearLine();
    this._onLine(line);
  }

  _onLine(line: string): void {
    const answer = takeQuestion(this);
    if (answer) answer(line);
    else this.emit("line", line);
  }
}

function takeQuestion(reader: Interface): Interface["_questionCallback"] {
  const answer = reader._questionCallback;
  if (answer) {
    reader._questionCallback = null;
    reader.setPrompt(reader._oldPrompt);
  }
  return answer;
}

/** A second question only shows the first again. If `signal` aborts, the question is withdrawn. */
export function ask(
  reader: Interface,
  query: string,
  answer: Listener,
  signal?: SignalLike,
  onAbort?: () => void,
): void {
  checkOpen(reader);
  const subscription =
    signal &&
    aborts.onAbort(signal, () => {
      if (takeQuestion(reader)) reader.clearLine();
      onAbort?.();
    });
  if (!reader._questionCallback) {
    reader._oldPrompt = reader._prompt;
    reader.setPrompt(query);
    reader._questionCallback = (line) => {
      subscription?.remove();
      answer(line);
    };
  }
  reader.prompt();
}

/** Takes what the completer gave or threw, while the input was paused for it. */
export function finishCompletion(reader: Interface, isSecondTab: boolean, error: unknown, answer?: Completions): void {
  reader.resume();
  if (error) reader._writeToOutput(`Tab completion error: ${inspection.inspect(error)}`);
  else completion.applyCompletions(keyboardOf(reader).editor, answer as Completions, isSecondTab);
}
