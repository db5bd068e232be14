// Keeps the engine from running script by itself.
//
// It would run a FinalizationRegistry's callbacks, and settle WebAssembly's promises, from housekeeping that all the
// runtimes on a thread share: outside this runtime's loop, its limits and its handling of errors.
import { defineLazy } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import defer * as finalization from "./finalization.ts";
import defer * as webassembly from "./webassembly.ts";

export function installEngineTasks(): void {
  defineLazy(globalThis, "FinalizationRegistry", () => finalization.QueuedFinalizationRegistry);

  const globals = globalThis as { WebAssembly?: object };
  const namespace = globals.WebAssembly;
  if (namespace === undefined) return;
  if (!settings.hasWebAssembly) delete globals.WebAssembly;
  else defineLazy(globals, "WebAssembly", () => webassembly.compileAtOnce(namespace));
}
