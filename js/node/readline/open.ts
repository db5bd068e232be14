// Sets up an Interface, and joins it to its streams.
import type { EventEmitter, Listener } from "../../core/events/emitter.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import type { SignalLike } from "../../web/abort-listener.ts";
import { type Interface, inner } from "./interface.ts";
import defer * as keypresses from "./keypress.ts";
import type { Key } from "./keys.ts";
import { CarriageReturn, LineSplitter } from "./lines.ts";
import { ESCAPE_CODE_TIMEOUT, type Options } from "./options.ts";

const SHORTEST_CRLF_DELAY = 100;

/** Listens until the Interface closes. */
function listenWhileOpen(reader: Interface, listeners: [source: EventEmitter, type: string, Listener][]): void {
  for (const [source, type, listener] of listeners) source.on(type, listener);
  reader.once("close", () => {
    for (const [source, type, listener] of listeners) source.removeListener(type, listener);
  });
}

function connect(reader: Interface): void {
  const { input, output, terminal } = reader;
  function onEnd(): void {
    const rest = terminal ? reader.line : reader[inner].splitter.rest;
    if (rest) reader.emit("line", rest);
    reader.close();
  }
  function onKeypress(text: unknown, key?: Key): void {
    reader._ttyWrite(text, key);
    // Half of a surrogate pair shows as rubbish until the line is drawn again.
    if (key?.sequence && /^\p{Surrogate}/u.test(key.sequence)) reader._refreshLine();
  }

  const listeners: Parameters<typeof listenWhileOpen>[1] = [
    [input, "error", (error) => reader.emit("error", error)],
    terminal ? [input, "keypress", onKeypress] : [input, "data", (chunk) => reader._normalWrite(chunk)],
    [input, "end", onEnd],
  ];
  if (terminal && output) listeners.push([output, "resize", () => reader._refreshLine()]);
  if (terminal) keypresses.emitKeypressEvents(input, reader);
  listenWhileOpen(reader, listeners);
  if (terminal) {
    reader._setRawMode(true);
    reader.cursor = 0;
  }
}

function closeOnAbort(reader: Interface, signal: SignalLike): void {
  if (signal.aborted) {
    nextTick(() => reader.close());
    return;
  }
  const subscription = aborts.onAbort(signal, () => reader.close());
  reader.once("close", () => subscription.remove());
}

/** The work of a constructor. */
export function open(reader: Interface, options: Options): void {
  const { input, output, completer, terminal = output?.isTTY, prompt = "> ", signal } = options;
  const carriageReturn = new CarriageReturn(reader);
  const splitter = new LineSplitter(carriageReturn);
  const removesDuplicates = !!options.removeHistoryDuplicates;
  defineHidden(reader, inner, { carriageReturn, splitter, removesDuplicates, isDumb: false });
  Object.assign(reader, {
    input,
    output,
    completer,
    terminal: !!terminal,
    isCompletionEnabled: true,
    crlfDelay: Math.max(options.crlfDelay || 0, SHORTEST_CRLF_DELAY),
    escapeCodeTimeout: options.escapeCodeTimeout ?? ESCAPE_CODE_TIMEOUT,
    tabSize: options.tabSize ?? 8,
    line: "",
    history: options.history ?? [],
    historyIndex: -1,
    historySize: options.historySize ?? 30,
  });
  reader.setPrompt(prompt);
  connect(reader);
  if (signal) closeOnAbort(reader, signal);
  input.resume();
}
