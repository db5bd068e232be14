// The web's globals. Each loads its unit when it is first read.
import { defineLazy } from "../internal/primordials.ts";
import defer * as abort from "./abort.ts";
import defer * as domException from "./dom-exception.ts";
import defer * as event from "./event.ts";
import defer * as eventTarget from "./event-target.ts";

export function installWebGlobals(): void {
  defineLazy(globalThis, "DOMException", () => domException.DOMException);
  defineLazy(globalThis, "AbortController", () => abort.AbortController);
  defineLazy(globalThis, "AbortSignal", () => abort.AbortSignal);
  defineLazy(globalThis, "Event", () => event.Event);
  defineLazy(globalThis, "EventTarget", () => eventTarget.EventTarget);
  defineLazy(globalThis, "CustomEvent", () => event.CustomEvent);
}
