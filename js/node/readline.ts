// node:readline
import { EventEmitter, type Listener } from "../core/events/emitter.ts";
import { defineLazy } from "../core/internal/primordials.ts";
import { validateAbortSignal } from "../core/internal/validate.ts";
import type { SignalLike } from "../web/abort-listener.ts";
import { callableClass } from "./net/callable.ts";
import type { Completions } from "./readline/completion.ts";
import { clearLine, clearScreenDown, cursorTo, moveCursor } from "./readline/cursor.ts";
import { ask, Interface as Base, finishCompletion, inner, isDumbTerminal } from "./readline/interface.ts";
import defer * as keypresses from "./readline/keypress.ts";
import { open } from "./readline/open.ts";
import { type Arguments, type Completer, type OnCompleted, readOptions } from "./readline/options.ts";
import defer * as promises from "./readline/promises.ts";

type QuestionOptions = { signal?: SignalLike } | undefined;

class Interface extends Base {
  question(query: string, options: QuestionOptions | Listener, callback?: Listener): void {
    if (typeof options === "function") {
      ask(this, query, options);
      return;
    }
    const signal = options?.signal || undefined;
    validateAbortSignal(signal, "options.signal");
    if (signal?.aborted) return;
    if (typeof callback === "function") ask(this, query, callback, signal);
    else if (signal) ask(this, query, () => {}, signal);
  }

  override _tabComplete(isSecondTab: boolean): void {
    this.pause();
    const done: OnCompleted = (error, answer) => finishCompletion(this, isSecondTab, error, answer);
    this.completer?.(this.line.slice(0, this.cursor), done);
  }
}

Object.assign(Interface.prototype.question, {
  [Symbol.for("nodejs.util.promisify.custom")](this: Interface, query: string, options: QuestionOptions) {
    return promises.askForPromise(this, query, options);
  },
});

/** A completer that does not declare a callback returns its answer. */
function withCallback(completer: Completer): Completer {
  if (completer.length === 2) return completer;
  return (line, done) => void done?.(null, completer(line) as Completions);
}

const CallableInterface = callableClass(Interface, (reader: Interface, ...args: Arguments) => {
  const options = readOptions(...args);
  EventEmitter.call(reader);
  open(reader, options);
  reader.completer &&= withCallback(reader.completer);
  reader[inner].isDumb = reader.terminal && isDumbTerminal();
});

function createInterface(...args: Arguments): Interface {
  return new CallableInterface(...args);
}

const readline = { Interface: CallableInterface, clearLine, clearScreenDown, createInterface, cursorTo, moveCursor };
defineLazy(readline, "emitKeypressEvents", () => keypresses.emitKeypressEvents, true);
defineLazy(readline, "promises", () => promises.default, true);

export default readline;
