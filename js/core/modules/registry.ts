// What the loaders of ES modules and of CommonJS share.
import { testHooks } from "../diagnostics/hooks.ts";
import defer * as stack from "../errors/stack.ts";
import { SafeMap } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import defer * as failures from "./failures.ts";
import { type Loaded, native, type Resolution, type SourceFault } from "./native.ts";
import type { ModuleRecord } from "./record.ts";

/** The longest chain of modules that load one another. */
const DEPTH_LIMIT = 2000;

/** Everything that has been imported, by name and suffix. */
export const records = new SafeMap<string, ModuleRecord>();
export const hostModules = new SafeMap<string, object>();

export const loader = {
  entryName: undefined as string | undefined,
  depth: 0,
  /** How many imported modules have come to know their exports by running. */
  objectsRun: 0,
};

/** What require() lets a script say of a search. */
interface RequireSearch {
  readonly extensions: string[];
  /** Where packages are sought, if not in each node_modules above the parent. */
  readonly folders: string[] | undefined;
}

/** @param purpose "url" is for import.meta.resolve(), which also names what is absent or cannot be imported. */
export function resolve(specifier: string, parent: string, purpose: "import" | "url" | RequireSearch): Resolution {
  if (specifier === "scripting" && settings.profile === "app") {
    return { name: specifier, suffix: "", unit: "tickloop/app/scripting" };
  }
  if (hostModules.has(specifier)) return { name: specifier, suffix: "" };
  try {
    if (typeof purpose === "string") return native.resolveImport(specifier, parent, purpose === "import");
    return native.resolveRequire(specifier, parent, purpose.extensions, purpose.folders);
  } catch (error) {
    throw failures.inNodeForm(error);
  }
}

/** The exports of a module that has no source: a built-in, or one of the host's. */
export function providedExports({ name, unit }: Resolution): object | undefined {
  return unit === undefined ? hostModules.get(name) : loadUnit<{ default: object }>(unit).default;
}

export function checked<Result extends { format: string }>(result: Result | SourceFault): Result {
  if (result.format !== "fault") return result as Result;
  const { error, id } = result as SourceFault;
  throw stack.blame(failures.inNodeForm(error), id, result as SourceFault);
}

export function load(name: string): Loaded {
  testHooks.observer?.loading(name);
  try {
    return checked(native.load(name));
  } catch (error) {
    throw failures.inNodeForm(error);
  }
}

/** Runs a step of loading that may take further such steps. */
export function descend<Result>(name: string, step: () => Result): Result {
  if (loader.depth >= DEPTH_LIMIT) throw failures.pastLimit(name, `${DEPTH_LIMIT} modules that load one another`);
  loader.depth++;
  try {
    return step();
  } finally {
    loader.depth--;
  }
}
