// The modules that run before the first entry, as --require and --import name them.
import { settings } from "../internal/settings.ts";
import { moduleAt } from "./commonjs.ts";
import defer * as graph from "./graph.ts";
import type { ModuleRecord } from "./record.ts";

/** They are sought from the current folder. */
const ASKER = "[preload]";

export function requireAll(): void {
  const asker = moduleAt(ASKER);
  for (const specifier of settings.preloadRequires) {
    try {
      asker.require(specifier);
    } catch (error) {
      if ((error as { requireStack?: string[] } | null)?.requireStack?.[0] !== ASKER) throw error;
      // No file asked for it, so there is no stack of any kind to show.
      throw Object.assign(new Error(`Cannot find module '${specifier}' to preload`), { code: "MODULE_NOT_FOUND" });
    }
  }
}

/** Each is sought only once the one before has run to its end. */
export async function importAll(run: (record: ModuleRecord) => Promise<void>): Promise<void> {
  for (const specifier of settings.preloadImports) await run(graph.fetchRecord(specifier, undefined, ASKER));
}
