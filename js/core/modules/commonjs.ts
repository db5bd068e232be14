// CommonJS: `module` and `require`.
import defer * as errors from "../internal/errors.ts";
import { apply, create, defineHidden, SafeMap, stringLastIndexOf, stringSlice } from "../internal/primordials.ts";
import defer * as validation from "../internal/validate.ts";
import defer * as esm from "./esm.ts";
import type { Loaded, Resolution } from "./native.ts";
import { descend, load, loadThenRest, providedExports, records, resolve } from "./registry.ts";
import { ModuleScope } from "./scope.ts";

/** require.cache. A script may delete an entry to have the file loaded again. */
export const cache: Record<string, Module | undefined> = create(null);

/** By the asking folder and the specifier. */
const resolutions = new SafeMap<string, Resolution>();
let mainModule: Module | undefined;

export function folderOf(name: string): string {
  const slash = stringLastIndexOf(name, "/");
  return slash < 0 ? "." : stringSlice(name, 0, slash || 1);
}

export class Module {
  id: string;
  path: string;
  exports: unknown = {};
  filename: string;
  loaded = false;
  children: Module[] = [];
  declare parent: Module | null;

  constructor(id = "", parent: Module | null = null) {
    this.id = id;
    this.path = folderOf(id);
    this.filename = id;
    defineHidden(this, "parent", parent);
  }

  /** The folders in which packages are sought. */
  get paths(): string[] {
    const found: string[] = [];
    for (let folder = this.path; folder[0] === "/"; folder = folderOf(folder)) {
      if (folder === "/") return [...found, "/node_modules"];
      if (!folder.endsWith("/node_modules")) found.push(`${folder}/node_modules`);
    }
    return found;
  }

  require(specifier: string): unknown {
    const resolution = resolveFrom(this.filename, specifier);
    const provided = providedExports(resolution);
    if (provided !== undefined) return provided;
    const { name } = resolution;
    const known = cache[name];
    return (known ?? loadThenRest(() => loadFile(name, this))).exports;
  }
}

function resolveFrom(parent: string, specifier: string): Resolution {
  if (typeof specifier !== "string") validation.validateString(specifier, "id");
  if (specifier === "") throw errors.invalidArgValue("id", specifier, "must be a non-empty string");
  // TypeScript files find more than others do, so the end of the asking file's name counts too.
  const key = `${folderOf(parent)}\0${stringSlice(parent, -2)}\0${specifier}`;
  const resolution = resolutions.get(key) ?? resolve(specifier, parent, true);
  resolutions.set(key, resolution);
  return resolution;
}

function resolveAmong(folders: string[], specifier: string): Resolution {
  for (let index = 0; index < folders.length - 1; index++) {
    try {
      return resolveFrom(`${folders[index]}/`, specifier);
    } catch (error) {
      if ((error as { code?: string }).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return resolveFrom(`${folders[folders.length - 1]}/`, specifier);
}

export function createRequire(module: Module): (specifier: string) => unknown {
  function require(specifier: string): unknown {
    return module.require(specifier);
  }
  require.resolve = function resolve(specifier: string, options?: { paths?: string[] }): string {
    const paths = options?.paths;
    const { name, unit } = paths?.length ? resolveAmong(paths, specifier) : resolveFrom(module.filename, specifier);
    return unit === undefined ? name : specifier;
  };
  require.main = mainModule;
  require.cache = cache;
  return require;
}

function loadFile(name: string, parent: Module): Module {
  const loaded = records.get(name)?.isSource ? undefined : load(name);
  return runModule(new Module(name, parent), loaded);
}

function execute(module: Module, loaded: Loaded | undefined): void {
  const { exports, filename, path } = module;
  if (loaded === undefined || loaded.format === "module") {
    // A cycle must reach the module's record, and not this unfinished entry.
    delete cache[filename];
    module.exports = esm.requireModule(filename, loaded);
    cache[filename] = module;
  } else if (loaded.format === "json") {
    module.exports = loaded.value;
  } else {
    const body = loaded.code(new ModuleScope(filename, loaded.id));
    apply(body, exports, [exports, createRequire(module), module, filename, path]);
  }
}

/** @param loaded Nothing for an ES module that has been imported already. */
export function runModule(module: Module, loaded: Loaded | undefined): Module {
  const { filename, parent } = module;
  cache[filename] = module;
  try {
    descend(filename, () => execute(module, loaded));
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[filename];
  }
  if (parent !== null) parent.children[parent.children.length] = module;
  return module;
}

export function runMain(name: string, loaded: Loaded): Module {
  mainModule = new Module(name);
  mainModule.id = ".";
  return runModule(mainModule, loaded);
}
