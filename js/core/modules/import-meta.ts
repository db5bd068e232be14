// import.meta.
import { create } from "../internal/primordials.ts";
import { folderOf } from "./commonjs.ts";
import { native } from "./native.ts";
import { loader, resolve as resolveSpecifier } from "./registry.ts";

const urls = builtin("node/url");

/** As in Node, a path or a URL resolves whether or not anything is there. */
function resolveLeniently(specifier: string, parent: string): string {
  try {
    const { name, suffix } = resolveSpecifier(specifier, parent, "url");
    return native.urlOf(name) + suffix;
  } catch (error) {
    const isOutOfReach = /URL_SCHEME|UNKNOWN_BUILTIN|ACCESS_DENIED/.test(`${(error as { code?: string }).code}`);
    if (!isOutOfReach) throw error;
    if (/^[a-z][a-z\d+.-]*:/i.test(specifier)) return new urls.default.URL(specifier).href;
    if (native.isBuiltin(specifier)) return `node:${specifier}`;
    if (parent[0] !== "/" || !/^(\.{0,2}\/|\.\.?$)/.test(specifier)) throw error;
    return new urls.default.URL(specifier, native.urlOf(parent)).href;
  }
}

export function createImportMeta(name: string, suffix: string): object {
  const meta = create(null);
  if (name[0] === "/") {
    meta.dirname = folderOf(name);
    meta.filename = name;
  }
  meta.main = name === loader.entryName && suffix === "";
  meta.resolve = function resolve(specifier: unknown): string {
    return resolveLeniently(`${specifier}`, name);
  };
  meta.url = native.urlOf(name) + suffix;
  return meta;
}
