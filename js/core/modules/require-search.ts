// Where require() looks: Module._resolveFilename, and the lists that scripts may change to steer it.
import defer * as errors from "../internal/errors.ts";
import defer * as validation from "../internal/validate.ts";
import defer * as environment from "../process/environment.ts";
import { folderOf, Module, type Parent } from "./commonjs.ts";
import { native, type Resolution } from "./native.ts";
import { hostModules, providedExports, resolve } from "./registry.ts";

export interface Options {
  /** The folders to search from, in place of the parent's. */
  readonly paths?: string[];
}

const RELATIVE = /^\.\.?(?:\/|$)/;

/** By everything that a search depends on. */
const resolutions = new Map<string, Resolution>();
let globalFolders: string[] | undefined;

/** Takes a module that failed to load from among its parent's children. */
export function disown(module: Module): void {
  const siblings = module.parent?.children;
  if (siblings?.includes(module)) siblings.splice(siblings.indexOf(module), 1);
}

/** Reads NODE_PATH, as Module._initPaths does. */
export function findGlobalFolders(): string[] {
  const { NODE_PATH = "", HOME } = environment.environment;
  globalFolders = NODE_PATH.split(":").filter((folder) => folder !== "");
  if (HOME) globalFolders.push(`${HOME}/.node_modules`, `${HOME}/.node_libraries`);
  return globalFolders;
}

/** Where a package is sought when no node_modules has it. */
export function globalPaths(): string[] {
  return globalFolders ?? findGlobalFolders();
}

function isNotFound(error: unknown): error is Error {
  return (error as { code?: unknown }).code === "MODULE_NOT_FOUND";
}

/** Gives nothing if there is no such module. */
export function find(specifier: string, asker: string, folders: string[] | undefined): Resolution | undefined {
  const extensions = Object.keys(Module._extensions);
  const where = specifier[0] === "." || folders === undefined ? "" : `${folders.length}\0${folders.join("\0")}`;
  // TypeScript files find more than others do, so the end of the asking file's name counts too.
  const key = `${specifier}\0${folderOf(asker)}\0${asker.slice(-2)}\0${extensions.join()}\0${where}`;
  let resolution = resolutions.get(key);
  try {
    resolution ??= resolve(specifier, asker, { extensions, folders });
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
  resolutions.set(key, resolution);
  return resolution;
}

function findAmong(specifier: string, asker: string, starts: string[]): Resolution | undefined {
  const isRelative = RELATIVE.test(specifier);
  let found = isRelative ? undefined : find(specifier, asker[0] === "/" ? asker : "/", []);
  for (let index = 0; index < starts.length && found === undefined; index++) {
    validation.validateString(starts[index], `paths[${index}]`);
    found = find(specifier, `${starts[index]}/`, isRelative ? undefined : Module._nodeModulePaths(starts[index]));
  }
  return found;
}

function notFound(specifier: string, parent: Parent): Error {
  const requireStack: string[] = [];
  const chain = new Set<Parent>().add(parent);
  chain.forEach((module) => {
    if (!module) return;
    requireStack.push(module.filename ?? `${module.id}`);
    chain.add(module.parent);
  });
  const trail = requireStack.length === 0 ? "" : `\nRequire stack:\n- ${requireStack.join("\n- ")}`;
  return Object.assign(new Error(`Cannot find module '${specifier}'${trail}`), {
    code: "MODULE_NOT_FOUND",
    requireStack,
  });
}

export function resolveFilename(specifier: string, parent: Parent, options: Options | undefined): string {
  const asker = parent?.filename ?? "./";
  const starts = options?.paths;
  if (starts !== undefined && !Array.isArray(starts)) throw errors.invalidArgValue("options.paths", starts);
  let found =
    starts === undefined
      ? find(specifier, asker, Array.isArray(parent?.paths) ? parent.paths : undefined)
      : findAmong(specifier, asker, starts);
  if (found === undefined && specifier[0] !== ".") found = find(specifier, "/", globalPaths());
  if (found === undefined) throw notFound(specifier, parent);
  return found.unit === undefined || specifier[0] === "#" ? found.name : specifier;
}

/** The exports of a built-in or of one of the host's modules, by the name that resolveFilename() gives it. */
export function providedAs(filename: string): object | undefined {
  if (filename[0] === "/") return hostModules.get(filename);
  const found = find(filename, "./", undefined);
  return found && providedExports(found);
}

/** require.resolve.paths(). */
export function lookupPaths(specifier: string, parent: Parent): string[] | null {
  if (typeof specifier !== "string") validation.validateString(specifier, "request");
  if (RELATIVE.test(specifier)) return [parent?.filename ? folderOf(parent.filename) : "."];
  return native.isBuiltin(specifier) ? null : [...(parent?.paths ?? []), ...globalPaths()];
}
