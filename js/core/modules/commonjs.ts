// CommonJS: `module` and `require`. Mocking tools and compilers replace the members of Module that have Node's names,
// so each step of loading calls the next through the class, in Node's order and with Node's arguments.
import defer * as errors from "../internal/errors.ts";
import {
  apply,
  create,
  defineHidden,
  SafeWeakMap,
  stringIndexOf,
  stringLastIndexOf,
  stringSlice,
} from "../internal/primordials.ts";
import defer * as validation from "../internal/validate.ts";
import defer * as esm from "./esm.ts";
import defer * as hooked from "./hooked-source.ts";
import { type Loaded, native } from "./native.ts";
import { descend, load, records } from "./registry.ts";
import defer * as search from "./require-search.ts";
import { ModuleScope } from "./scope.ts";

type Handler = (module: Module, filename: string) => void;

/** Scripts make up parents, and leave out what they please. */
export type Parent = Partial<Module> | null | undefined;

export const WRAPPER_START = "(function (exports, require, module, __filename, __dirname) { ";
export const WRAPPER_END = "\n});";

/** The code of a module that had to be compiled to learn that it is CommonJS. */
const compiledAhead = new SafeWeakMap<Module, Loaded>();
let mainModule: Module | undefined;

export function getMainModule(): Module | undefined {
  return mainModule;
}

export function folderOf(name: string): string {
  const slash = stringLastIndexOf(name, "/");
  return slash < 0 ? "." : stringSlice(name, 0, slash || 1);
}

export class Module {
  /** require.cache. A script may delete an entry to have the file loaded again. */
  static _cache: Record<string, Module | undefined> = create(null);
  /** require.extensions. Its keys are also what a specifier may leave out. */
  static _extensions = { __proto__: null, ".js": loadCode, ".json": loadJson, ".node": loadCode } as unknown as Record<
    string,
    Handler
  >;
  static wrapper = [WRAPPER_START, WRAPPER_END];

  id: string;
  path: string;
  exports: unknown = {};
  filename: string | null = null;
  loaded = false;
  children: Module[] = [];
  /** The folders in which packages are sought. */
  declare paths: string[];
  declare parent: Parent;

  constructor(id = "", parent: Parent = null) {
    this.id = id;
    this.path = folderOf(id);
    defineHidden(this, "parent", parent);
    parent?.children?.push(this);
  }

  static wrap(source: string): string {
    return Module.wrapper[0] + source + Module.wrapper[1];
  }

  static _nodeModulePaths(folder: string): string[] {
    return native.packageFolders(folder);
  }

  static _resolveFilename(specifier: string, parent?: Parent, _isMain?: boolean, options?: search.Options): string {
    return search.resolveFilename(specifier, parent, options);
  }

  static _load(specifier: string, parent?: Parent, isMain = false): unknown {
    const filename = Module._resolveFilename(specifier, parent, isMain);
    // The prefix is how a script gets past a mock of a built-in.
    const known = stringIndexOf(filename, "node:") === 0 ? undefined : Module._cache[filename];
    if (known !== undefined) {
      if (parent?.children?.includes(known) === false) parent.children.push(known);
      return known.exports;
    }
    return search.providedAs(filename) ?? runFile(filename, parent, isMain).exports;
  }

  require(specifier: string): unknown {
    if (typeof specifier !== "string") validation.validateString(specifier, "id");
    if (specifier === "") throw errors.invalidArgValue("id", specifier, "must be a non-empty string");
    return Module._load(specifier, this, false);
  }

  load(filename: string): void {
    place(this, filename);
    Module._extensions[registeredExtension(filename)](this, filename);
    this.loaded = true;
  }

  _compile(source: string, filename: string, format?: string): unknown {
    return hooked.runSource(this, source, filename, format);
  }
}

const { _compile } = Module.prototype;
export const { wrap } = Module;

function place(module: Module, filename: string): Module {
  module.filename = filename;
  // A source in memory finds packages from the current folder, whose path is not its business.
  module.paths = filename[0] === "/" ? Module._nodeModulePaths(folderOf(filename)) : [];
  return module;
}

/** A module that stands for a file without loading it. */
export function moduleAt(filename: string): Module {
  return place(new Module(filename), filename);
}

/** The longest that has a handler, so that ".test.js" comes before ".js". */
function registeredExtension(filename: string): string {
  let dot = stringIndexOf(filename, ".", stringLastIndexOf(filename, "/") + 2);
  for (; dot >= 0; dot = stringIndexOf(filename, ".", dot + 1)) {
    if (Module._extensions[stringSlice(filename, dot)]) return stringSlice(filename, dot);
  }
  return ".js";
}

/** Whether a script has taken over the loading of this kind of file. */
export function hasForeignHandler(filename: string): boolean {
  const handler = Module._extensions[registeredExtension(filename)];
  return handler !== loadCode && handler !== loadJson;
}

export function hasUsualWrapper(): boolean {
  return Module.wrap === wrap && Module.wrapper[0] === WRAPPER_START && Module.wrapper[1] === WRAPPER_END;
}

function loadCode(module: Module, filename: string): void {
  // The text passes through script only if a hook may want to see it.
  if (module._compile !== _compile || !hasUsualWrapper()) {
    module._compile(hooked.readSource(filename), filename, hooked.formatOf(filename));
  } else {
    const loaded = compiledAhead.get(module) ?? (records.get(filename)?.isSource ? undefined : load(filename));
    execute(module, filename, loaded);
  }
}

function loadJson(module: Module, filename: string): void {
  if (native.isJson(filename)) execute(module, filename, compiledAhead.get(module) ?? load(filename));
  else module.exports = JSON.parse(hooked.readSource(filename));
}

/** @param loaded Nothing for an ES module that has been imported already. */
export function execute(module: Module, filename: string, loaded: Loaded | undefined): unknown {
  if (loaded?.format === "commonjs")
    return callBody(loaded.code(new ModuleScope(filename, loaded.id)), module, filename);
  if (loaded?.format === "json") {
    module.exports = loaded.value;
    return undefined;
  }
  // A cycle must reach the module's record, and not this unfinished entry.
  const entry = Module._cache[filename];
  delete Module._cache[filename];
  module.exports = esm.requireModule(filename, loaded);
  if (entry !== undefined) Module._cache[filename] = entry;
  return undefined;
}

export function callBody(body: (...parameters: unknown[]) => unknown, module: Module, filename: string): unknown {
  const { exports } = module;
  return apply(body, exports, [exports, createRequire(module), module, filename, folderOf(filename)]);
}

export function createRequire(module: Module): (specifier: string) => unknown {
  function require(specifier: string): unknown {
    return module.require(specifier);
  }
  function resolve(specifier: string, options?: search.Options): string {
    if (typeof specifier !== "string") validation.validateString(specifier, "request");
    return Module._resolveFilename(specifier, module, false, options);
  }
  resolve.paths = function paths(specifier: string): string[] | null {
    return search.lookupPaths(specifier, module);
  };
  require.resolve = resolve;
  require.main = mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

/** Keeps a module in the cache while `run` loads it, and afterwards if that succeeds. */
function runCached(module: Module, filename: string, run: () => void): Module {
  let hasFailed = true;
  Module._cache[filename] = module;
  try {
    descend(filename, run);
    hasFailed = false;
  } finally {
    if (hasFailed) {
      delete Module._cache[filename];
      search.disown(module);
    }
  }
  return module;
}

/** @param loaded The file's code, if it has been compiled already. */
export function runFile(filename: string, parent: Parent, isMain: boolean, loaded?: Loaded): Module {
  const module = new Module(filename, parent);
  if (isMain) {
    mainModule = module;
    module.id = ".";
  }
  if (loaded !== undefined) compiledAhead.set(module, loaded);
  return runCached(module, filename, () => module.load(filename));
}

/** For code that is in no file. */
export function runCode(name: string, loaded: Loaded): Module {
  const module = moduleAt(name);
  return runCached(module, name, () => {
    execute(module, name, loaded);
    module.loaded = true;
  });
}
