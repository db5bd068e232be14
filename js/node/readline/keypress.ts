// readline.emitKeypressEvents(): turns a stream's data into `keypress` events while someone listens for them.
import type { EventEmitter } from "../../core/events/emitter.ts";
import { clearTimeout, setTimeout } from "../../core/timers/timeout.ts";
import { ESCAPE, isUnfinished, parseKey } from "./keys.ts";
import { newDecoder } from "./lines.ts";
import { ESCAPE_CODE_TIMEOUT } from "./options.ts";

interface Owner {
  escapeCodeTimeout?: number;
  isCompletionEnabled?: boolean;
}

const decodedStreams = new WeakSet<EventEmitter>();

export function emitKeypressEvents(stream: EventEmitter, owner: Owner = {}): void {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const { escapeCodeTimeout = ESCAPE_CODE_TIMEOUT } = owner;
  const decoder = newDecoder();
  let pending = "";
  let timer: unknown;

  function emitPending(): void {
    const sequence = pending;
    pending = "";
    if (sequence !== "") stream.emit("keypress", sequence[0] === ESCAPE ? undefined : sequence, parseKey(sequence));
  }

  function onData(chunk: unknown): void {
    if (stream.listenerCount("keypress") === 0) {
      stream.removeListener("data", onData).on("newListener", onNewListener);
      return;
    }
    const text = decoder.write(chunk);
    if (text === "") return;
    clearTimeout(timer);
    // Several characters at once were pasted, and a tab among them asks for no completion.
    owner.isCompletionEnabled = false;
    let unread = text.length;
    for (const character of text) {
      unread -= character.length;
      if (unread === 0) owner.isCompletionEnabled = true;
      pending += character;
      if (!isUnfinished(pending)) emitPending();
    }
    if (text.endsWith(ESCAPE)) timer = setTimeout(emitPending, escapeCodeTimeout);
  }

  function onNewListener(type: unknown): void {
    if (type === "keypress") stream.on("data", onData).removeListener("newListener", onNewListener);
  }

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}
