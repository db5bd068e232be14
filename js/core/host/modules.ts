// The host's modules for scripts, and scripts' exports for the host.
import { codedError } from "../internal/errors.ts";
import { create, defineProperty, hasOwn } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import type { Entry } from "../modules/entry.ts";
import defer * as esm from "../modules/esm.ts";
import { hostModules } from "../modules/registry.ts";

const scripting = builtin("tickloop/app/scripting");

/** Returns the reason, if it refuses. */
export function addExport(module: string, name: string, value: unknown): string | undefined {
  const exports = hostModules.get(module) ?? create(null);
  if (name === "default" || hasOwn(exports, name)) return `${module} already has an export named ${name}`;
  hostModules.set(module, exports);
  defineProperty(exports, name, { __proto__: null, value, enumerable: true } as PropertyDescriptor);
  if (settings.profile === "app" && (module === "scripting" || module === "Script"))
    scripting.extend(module, name, value);
  return undefined;
}

/** Reached only if the script took on the error of its own loading, and so lived. */
function notLoaded(): Error {
  return codedError(Error, "ERR_MODULE_NOT_LOADED", "The module failed to load");
}

/** A function that gives the export's present value, if there is such an export. */
export function findExport({ record, module }: Entry, name: string): (() => unknown) | undefined {
  if (record !== undefined) {
    const found = record.lookUp(name);
    return typeof found === "function" ? found : undefined;
  }
  if (module === undefined) throw notLoaded();
  if (name !== "default" && !hasOwn(Object(module.exports), name)) return undefined;
  return () => {
    const exports = Object(module.exports);
    if (hasOwn(exports, name)) return exports[name];
    return name === "default" ? module.exports : undefined;
  };
}

export async function whenLoaded(entry: Entry): Promise<void> {
  if (entry.started !== undefined) await entry.started;
  const { record, module, failure } = entry;
  if (failure !== undefined) throw failure.error;
  if (record !== undefined) await esm.runGraph(record);
  else if (module === undefined) throw notLoaded();
}
