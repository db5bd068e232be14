// Keeps the engine from running script by itself.
//
// It would run a FinalizationRegistry's callbacks, and settle the promises of WebAssembly and Atomics.waitAsync, from
// housekeeping that all the runtimes on a thread share: outside this runtime's loop, its limits and its handling of
// errors.
import { defineLazy } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import defer * as growth from "./buffer-growth.ts";
import defer * as finalization from "./finalization.ts";
import defer * as webassembly from "./webassembly.ts";

export function installEngineTasks(): void {
  defineLazy(globalThis, "FinalizationRegistry", () => finalization.QueuedFinalizationRegistry);

  delete (Atomics as { waitAsync?: unknown }).waitAsync;

  const globals = globalThis as { WebAssembly?: object; SharedArrayBuffer?: object };
  if (!settings.allowsUninterruptible) {
    delete globals.WebAssembly;
    delete globals.SharedArrayBuffer;
  }
  if (settings.limitsHeap) growth.reportGrowth();
  const namespace = globals.WebAssembly;
  if (namespace !== undefined) defineLazy(globals, "WebAssembly", () => webassembly.compileAtOnce(namespace));
}
