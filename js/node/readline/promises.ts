// node:readline/promises
import { AbortError, invalidArgType } from "../../core/internal/errors.ts";
import { validateAbortSignal, validateBoolean, validateInteger } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import defer * as streams from "../stream/status.ts";
import type { Completions } from "./completion.ts";
import { type Sink, sequences } from "./cursor.ts";
import { ask, Interface as Base, finishCompletion, inner } from "./interface.ts";
import { open } from "./open.ts";
import { type Arguments, readOptions } from "./options.ts";

/** For util.promisify(reader.question) too. */
export function askForPromise(reader: Base, query: string, options?: { signal?: SignalLike }): Promise<string> {
  return new Promise((resolve, reject) => {
    const signal = options?.signal || undefined;
    validateAbortSignal(signal, "options.signal");
    const giveUp = () => reject(new AbortError(undefined, { cause: signal?.reason }));
    if (signal?.aborted) return giveUp();
    reader[inner].rejectQuestion = reject;
    ask(reader, query, resolve, signal, giveUp);
  });
}

class Interface extends Base {
  constructor(...args: Arguments) {
    super();
    open(this, readOptions(...args));
  }

  question(query: string, options?: { signal?: SignalLike }): Promise<string> {
    return askForPromise(this, query, options);
  }

  override async _tabComplete(isSecondTab: boolean): Promise<void> {
    this.pause();
    let answer: Completions | undefined;
    try {
      answer = await this.completer?.(this.line.slice(0, this.cursor));
    } catch (error) {
      finishCompletion(this, isSecondTab, error ?? `${error}`);
      return;
    }
    finishCompletion(this, isSecondTab, undefined, answer);
  }
}

/** Collects movements and erasures, to write them together. */
class Readline {
  readonly #stream: Sink;
  readonly #autoCommit: boolean;
  #uncommitted = "";

  constructor(stream: Sink, options?: { autoCommit?: boolean }) {
    if (!streams.isWritable(stream as never)) throw invalidArgType("stream", "an instance of Writable", stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, "options.autoCommit");
  }

  #add(sequence: string): this {
    if (this.#autoCommit) nextTick(() => this.#stream.write(sequence));
    else this.#uncommitted += sequence;
    return this;
  }

  cursorTo(x: number, y?: number | null): this {
    validateInteger(x, "x");
    validateInteger(y ?? 0, "y");
    return this.#add(sequences.cursorTo(x, y));
  }

  moveCursor(dx: number, dy: number): this {
    if (!dx && !dy) return this;
    validateInteger(dx, "dx");
    validateInteger(dy, "dy");
    return this.#add(sequences.moveCursor(dx, dy));
  }

  clearLine(direction: number): this {
    validateInteger(direction, "dir", -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown(): this {
    return this.#add(sequences.clearScreenDown);
  }

  commit(): Promise<unknown> {
    return new Promise((resolve) => {
      this.#stream.write(this.#uncommitted, resolve);
      this.rollback();
    });
  }

  rollback(): this {
    this.#uncommitted = "";
    return this;
  }
}

function createInterface(...args: Arguments): Interface {
  return new Interface(...args);
}

export default { Interface, Readline, createInterface };
