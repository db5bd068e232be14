// The web's globals. Each loads its unit when it is first read.
import { defineLazy, defineLazyGetter } from "../core/internal/primordials.ts";
import defer * as abort from "./abort.ts";
import defer * as base64 from "./base64.ts";
import defer * as blobs from "./blob.ts";
import defer * as compression from "./compression.ts";
import defer * as crypto from "./crypto.ts";
import defer * as cryptoKey from "./crypto/key.ts";
import defer * as subtle from "./crypto/subtle.ts";
import defer * as domException from "./dom-exception.ts";
import defer * as encoding from "./encoding.ts";
import defer * as event from "./event.ts";
import defer * as eventTarget from "./event-target.ts";
import defer * as messageEvent from "./message-event.ts";
import defer * as broadcast from "./messaging/broadcast.ts";
import defer * as ports from "./messaging/port.ts";
import defer * as entries from "./performance/entries.ts";
import defer * as observers from "./performance/observer.ts";
import defer * as navigator from "./navigator.ts";
import defer * as resources from "./performance/resources.ts";
import defer * as streams from "./streams.ts";
import defer * as textStreams from "./streams/text.ts";
import defer * as cloning from "./structured-clone.ts";
import defer * as url from "./url.ts";

const STREAM_CLASSES = [
  "ByteLengthQueuingStrategy",
  "CountQueuingStrategy",
  "ReadableByteStreamController",
  "ReadableStream",
  "ReadableStreamBYOBReader",
  "ReadableStreamBYOBRequest",
  "ReadableStreamDefaultController",
  "ReadableStreamDefaultReader",
  "TransformStream",
  "TransformStreamDefaultController",
  "WritableStream",
  "WritableStreamDefaultController",
  "WritableStreamDefaultWriter",
] as const;

/** No lazy property, since libraries that mock it look for a function in its descriptor. */
export function fetch(input: unknown, init: unknown = undefined): Promise<object> {
  return builtin("fetch/fetch").fetch(input, init);
}

function installFetch(): void {
  Object.assign(globalThis, { fetch });
  const undici = builtin("fetch/undici");
  defineLazy(globalThis, "Headers", () => undici.Headers);
  defineLazy(globalThis, "Request", () => undici.Request);
  defineLazy(globalThis, "Response", () => undici.Response);
  defineLazy(globalThis, "FormData", () => undici.FormData);
  defineLazy(globalThis, "WebSocket", () => undici.loadWebSocket().WebSocket);
  defineLazy(globalThis, "CloseEvent", () => undici.loadEvents().CloseEvent);
  defineLazy(globalThis, "ErrorEvent", () => undici.loadEvents().ErrorEvent);
}

export function installWebGlobals(): void {
  installFetch();
  defineLazy(globalThis, "DOMException", () => domException.DOMException);
  defineLazy(globalThis, "AbortController", () => abort.AbortController);
  defineLazy(globalThis, "AbortSignal", () => abort.AbortSignal);
  defineLazy(globalThis, "Event", () => event.Event);
  defineLazy(globalThis, "EventTarget", () => eventTarget.EventTarget);
  defineLazy(globalThis, "CustomEvent", () => event.CustomEvent);
  defineLazy(globalThis, "MessageEvent", () => messageEvent.MessageEvent);
  defineLazy(globalThis, "MessageChannel", () => ports.MessageChannel);
  defineLazy(globalThis, "MessagePort", () => ports.MessagePort);
  defineLazy(globalThis, "BroadcastChannel", () => broadcast.BroadcastChannel);
  defineLazy(globalThis, "Navigator", () => navigator.Navigator);
  defineLazyGetter(globalThis, "navigator", () => navigator.navigator);
  defineLazy(globalThis, "PerformanceEntry", () => entries.PerformanceEntry);
  defineLazy(globalThis, "PerformanceMark", () => entries.PerformanceMark);
  defineLazy(globalThis, "PerformanceMeasure", () => entries.PerformanceMeasure);
  defineLazy(globalThis, "PerformanceObserver", () => observers.PerformanceObserver);
  defineLazy(globalThis, "PerformanceResourceTiming", () => resources.PerformanceResourceTiming);
  defineLazy(globalThis, "URL", () => url.URL);
  defineLazy(globalThis, "URLSearchParams", () => url.URLSearchParams);
  defineLazy(globalThis, "TextEncoder", () => encoding.TextEncoder);
  defineLazy(globalThis, "TextDecoder", () => encoding.TextDecoder);
  defineLazy(globalThis, "TextEncoderStream", () => textStreams.TextEncoderStream);
  defineLazy(globalThis, "TextDecoderStream", () => textStreams.TextDecoderStream);
  for (const name of STREAM_CLASSES) defineLazy(globalThis, name, () => Reflect.get(streams, name));
  defineLazy(globalThis, "CompressionStream", () => compression.CompressionStream);
  defineLazy(globalThis, "DecompressionStream", () => compression.DecompressionStream);
  defineLazy(globalThis, "Crypto", () => crypto.Crypto);
  defineLazy(globalThis, "CryptoKey", () => cryptoKey.CryptoKey);
  defineLazy(globalThis, "SubtleCrypto", () => subtle.SubtleCrypto);
  defineLazyGetter(globalThis, "crypto", () => crypto.crypto);
  defineLazy(globalThis, "Blob", () => blobs.Blob);
  defineLazy(globalThis, "File", () => blobs.File);
  defineLazy(globalThis, "structuredClone", () => cloning.structuredClone, true);
  defineLazy(globalThis, "atob", () => base64.atob, true);
  defineLazy(globalThis, "btoa", () => base64.btoa, true);
}
