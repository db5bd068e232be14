// node:module
import { invalidArgValue } from "../core/internal/errors.ts";
import { createRequire as createRequireFor, Module, moduleAt } from "../core/modules/commonjs.ts";
import { native } from "../core/modules/native.ts";
import { ObjectRecord } from "../core/modules/object-record.ts";
import { records } from "../core/modules/registry.ts";
import { find, findGlobalFolders, globalPaths, lookupPaths } from "../core/modules/require-search.ts";
import defer * as urls from "./url.ts";

const builtinModules = Object.freeze(native.nodeBuiltins());

function createRequire(filename: unknown): (specifier: string) => unknown {
  const text = typeof filename === "object" ? (filename as { href?: unknown } | null)?.href : filename;
  // The URL of a source in memory is its name.
  if (typeof text === "string" && (text.startsWith("/") || records.has(text))) return createRequireFor(moduleAt(text));
  if (typeof text === "string" && text.startsWith("file:")) {
    return createRequireFor(moduleAt(urls.default.fileURLToPath(text)));
  }
  throw invalidArgValue("filename", filename, "must be a file URL object, file URL string, or absolute path string");
}

function isBuiltin(name: unknown): boolean {
  return typeof name === "string" && builtinModules.includes(name.replace(/^node:/, ""));
}

/** Makes imports of built-in modules see what a script has assigned to their exports since. */
function syncBuiltinESMExports(): void {
  records.forEach((record) => {
    if (record instanceof ObjectRecord && record.kind === "builtin") record.takeValues();
  });
}

/** The file that a specifier names in the first of these folders that has it. */
function _findPath(specifier: string, folders: string[] | null): string | false {
  if (specifier.startsWith("/")) return find(specifier, "/", undefined)?.name ?? false;
  for (const folder of folders ?? []) {
    const found = specifier.startsWith(".") ? find(specifier, `${folder}/`, undefined) : find(specifier, "/", [folder]);
    if (found !== undefined && found.unit === undefined) return found.name;
  }
  return false;
}

/** Reads NODE_PATH again. */
function _initPaths(): void {
  nodeModule.globalPaths = [...findGlobalFolders()];
}

const nodeModule = Object.assign(Module, {
  Module,
  builtinModules,
  createRequire,
  globalPaths: [...globalPaths()],
  isBuiltin,
  syncBuiltinESMExports,
  _findPath,
  _initPaths,
  _resolveLookupPaths: lookupPaths,
});

// Scripts copy the module by its keys, and import these by name.
for (const name of ["_load", "_nodeModulePaths", "_resolveFilename"]) {
  Object.defineProperty(Module, name, { enumerable: true });
}

export default nodeModule;
