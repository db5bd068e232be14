// node:module
import { invalidArgValue } from "../core/internal/errors.ts";
import { cache, createRequire as createRequireFor, Module } from "../core/modules/commonjs.ts";
import { native } from "../core/modules/native.ts";
import { ObjectRecord } from "../core/modules/object-record.ts";
import { records } from "../core/modules/registry.ts";
import defer * as urls from "./url.ts";

const builtinModules = Object.freeze(native.nodeBuiltins());

function createRequire(filename: unknown): (specifier: string) => unknown {
  const text = typeof filename === "object" ? (filename as { href?: unknown } | null)?.href : filename;
  // The URL of a source in memory is its name.
  if (typeof text === "string" && (text.startsWith("/") || records.has(text)))
    return createRequireFor(new Module(text));
  if (typeof text === "string" && text.startsWith("file:")) {
    return createRequireFor(new Module(urls.default.fileURLToPath(text)));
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

export default Object.assign(Module, {
  Module,
  builtinModules,
  createRequire,
  isBuiltin,
  syncBuiltinESMExports,
  _cache: cache,
});
