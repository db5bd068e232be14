// What undici gets in the place of globals and of Node's modules: see tools/stand-ins.mjs. Each loads on first use.
import { QueuedFinalizationRegistry } from "../../core/host/finalization.ts";
import { defineLazy } from "../../core/internal/primordials.ts";
import { afterThisJob } from "../../core/loop/ticks.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import * as types from "../../core/values/types.ts";
import defer * as buffers from "../../node/buffer/buffer.ts";
import defer * as crypto from "../../node/crypto.ts";
import defer * as status from "../../node/stream/status.ts";
import defer * as debugging from "../../node/util/debugging.ts";
import defer * as inspection from "../../node/util/inspect.ts";
import defer * as zlib from "../../node/zlib.ts";
import defer * as abort from "../../web/abort.ts";
import defer * as blobs from "../../web/blob.ts";
import defer * as exceptions from "../../web/dom-exception.ts";
import defer * as encoding from "../../web/encoding.ts";
import defer * as event from "../../web/event.ts";
import defer * as eventTarget from "../../web/event-target.ts";
import defer * as messageEvent from "../../web/message-event.ts";
import defer * as ports from "../../web/messaging/port.ts";
import defer * as streams from "../../web/streams.ts";
import defer * as textStreams from "../../web/streams/text.ts";
import defer * as url from "../../web/url.ts";
import { customInspect } from "../../web/webidl.ts";

export const globals = { FinalizationRegistry: QueuedFinalizationRegistry, queueMicrotask: afterThisJob };
defineLazy(globals, "AbortSignal", () => abort.AbortSignal);
defineLazy(globals, "Blob", () => blobs.Blob);
defineLazy(globals, "Buffer", () => buffers.Buffer);
defineLazy(globals, "DOMException", () => exceptions.DOMException);
defineLazy(globals, "Event", () => event.Event);
defineLazy(globals, "EventTarget", () => eventTarget.EventTarget);
defineLazy(globals, "File", () => blobs.File);
defineLazy(globals, "MessagePort", () => ports.MessagePort);
defineLazy(globals, "ReadableStream", () => streams.ReadableStream);
defineLazy(globals, "TextDecoder", () => encoding.TextDecoder);
defineLazy(globals, "TextDecoderStream", () => textStreams.TextDecoderStream);
defineLazy(globals, "TextEncoder", () => encoding.TextEncoder);
defineLazy(globals, "URL", () => url.URL);
defineLazy(globals, "URLSearchParams", () => url.URLSearchParams);
defineLazy(globals, "process", () => ({ emitWarning: warnings.emitWarning, versions: { icu: "present" } }));

/** Functions that load their module when they are called, since undici takes them out of it as it starts. */
function forwarding(load: () => object, names: string): Record<string, unknown> {
  const forward =
    (name: string) =>
    (...args: unknown[]) =>
      Reflect.apply(Reflect.get(load(), name), undefined, args);
  return Object.fromEntries(names.split(" ").map((name) => [name, forward(name)]));
}

function assert(holds: unknown, message = "An assertion in fetch failed"): void {
  if (!holds) throw new Error(message);
}

const inspect = Object.assign((value: unknown, options?: object) => inspection.inspect(value, options), {
  custom: customInspect,
});

const stream = forwarding(() => status, "isDisturbed isErrored");
Object.defineProperty(stream, "Writable", { enumerable: false, get: () => nodeDefault("stream").Writable });

const MODULES: Record<string, unknown> = {
  __proto__: null,
  assert,
  crypto: forwarding(() => crypto.default, "getHashes hash randomBytes randomFillSync randomInt"),
  perf_hooks: {},
  stream,
  util: {
    ...forwarding(() => inspection, "formatWithOptions"),
    ...forwarding(() => debugging, "debuglog"),
    inspect,
    types,
  },
  "util/types": types,
  // structuredClone() knows these classes by their tags.
  worker_threads: { markAsUncloneable() {} },
  zlib: { ...forwarding(() => zlib.default, "createInflateRaw"), Z_DEFAULT_WINDOWBITS: 15 },
};

function nodeDefault(name: string): Record<string, unknown> {
  return loadUnit<{ default: Record<string, unknown> }>(`node/${name}`).default;
}

export function nodeModule(name: string): unknown {
  return MODULES[name] ?? nodeDefault(name);
}

/** A request's own signal. */
export function followerOf(given: abort.AbortSignal | null): abort.AbortSignal {
  return abort.followerOf(given === null ? [] : [given]);
}

export function createMessageEvent(type: string, init: messageEvent.MessageEventInit): object {
  return new messageEvent.MessageEvent(type, init);
}
