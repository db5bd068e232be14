// The app profile's `Script` global, and the module `scripting` that exports it.
import { defineLazy, defineProperty, stringify } from "../../core/internal/primordials.ts";
import { endScript } from "../../core/process/lifecycle.ts";
import defer * as abort from "../../web/abort.ts";
import { fetch } from "../../web/globals.ts";

const Script = {
  /** Ends the script at once. A result that JSON cannot hold throws, and the script goes on. */
  exit(result?: unknown): never {
    return endScript(0, stringify(result));
  },
};

const scripting = { Script, fetch };
defineLazy(scripting, "AbortController", () => abort.AbortController, true);
defineLazy(scripting, "AbortSignal", () => abort.AbortSignal, true);

/** Adds one of the host's exports. It takes the place of any of that name here. */
export function extend(target: "scripting" | "Script", name: string, value: unknown): void {
  const descriptor = { __proto__: null, value, enumerable: true, writable: false, configurable: false };
  defineProperty(target === "Script" ? Script : scripting, name, descriptor as PropertyDescriptor);
}

export default scripting;
