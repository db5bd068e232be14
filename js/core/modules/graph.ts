// Loads and links everything that an ES module imports, without running any of it.
import { ownKeys, SafeSet } from "../internal/primordials.ts";
import type { ModuleRequest } from "./interface.ts";
import defer * as commonjs from "./commonjs.ts";
import defer * as failures from "./failures.ts";
import { type Loaded, native, type Resolution } from "./native.ts";
import defer * as objects from "./object-record.ts";
import { append, each, type ModuleRecord } from "./record.ts";
import { descend, hostModules, load, providedExports, records, resolve } from "./registry.ts";
import { SourceRecord } from "./source-record.ts";

type Attributes = ModuleRequest["attributes"];

/** The most ES modules that one entry or import() may bring in. */
const GRAPH_LIMIT = 20_000;

/** Settles once every module made so far is ready to run. */
export const readiness: { latest: unknown } = { latest: undefined };

export function createRecord(name: string, suffix: string, loaded: Loaded | undefined): ModuleRecord {
  if (loaded?.format !== "module") {
    const run = () => (commonjs.Module._cache[name] ?? commonjs.runFile(name, null, false, loaded)).exports;
    return new objects.ObjectRecord(name, loaded?.format ?? "commonjs", run);
  }
  const record = new SourceRecord(name, suffix, loaded);
  if (record.hasTopLevelAwait) readiness.latest = record.ready;
  return record;
}

/** @param loaded The source, if it has been compiled already. */
export function recordOf(resolution: Resolution, loaded?: Loaded): ModuleRecord {
  const { name, suffix, unit } = resolution;
  let record = records.get(name + suffix);
  if (record !== undefined) return record;
  const provided = providedExports(resolution);
  record =
    provided === undefined
      ? createRecord(name, suffix, loaded ?? load(name))
      : new objects.ObjectRecord(name, unit === undefined ? "host" : "builtin", () => provided);
  records.set(name + suffix, record);
  return record;
}

function checkAttributes(attributes: Attributes, name: string, parent: string): void {
  each(ownKeys(attributes ?? {}) as string[], (key) => {
    const value = `${attributes?.[key]}`;
    if (key !== "type" || value !== "json") throw failures.unsupportedAttribute(key, value);
  });
  const isJson = native.isJson(name);
  // TypeScript has long imported JSON with no attribute.
  if (isJson === (attributes?.type === "json") || (isJson && native.isTypeScript(parent))) return;
  throw failures.wrongModuleType(name, isJson);
}

export function fetchRecord(specifier: string, attributes: Attributes, parent: string): ModuleRecord {
  const resolution = resolve(specifier, parent, "import");
  checkAttributes(attributes, resolution.name, parent);
  return recordOf(resolution);
}

/** Lets the translator's thread go on to these while this one compiles. */
function prepareDependencies(record: SourceRecord): void {
  const specifiers: string[] = [];
  each(record.interface.requests, ({ specifier, isForTypes }) => {
    if (!isForTypes && !hostModules.has(specifier)) append(specifiers, specifier);
  });
  if (specifiers.length > 1) native.prepare(specifiers, record.name);
}

function loadDependencies(record: ModuleRecord | undefined, unlinked: SafeSet<SourceRecord>): void {
  if (!(record instanceof SourceRecord) || record.status !== "unlinked" || unlinked.has(record)) return;
  unlinked.add(record);
  if (unlinked.size > GRAPH_LIMIT) throw failures.pastLimit(record.name, `${GRAPH_LIMIT} modules in a graph`);
  if (record.wasTranslated) prepareDependencies(record);
  each(record.interface.requests, (request, index) => {
    const { specifier, attributes, isForTypes } = request;
    if (isForTypes) return;
    try {
      const dependency = fetchRecord(specifier, attributes, record.name);
      record.dependencies[index] = dependency;
      descend(dependency.name, () => loadDependencies(dependency, unlinked));
    } catch (error) {
      throw failures.atImport(error, record.scope.id, request);
    }
  });
}

/** After a failure the modules stay unlinked, and a later import tries again. */
export function link(root: ModuleRecord): void {
  const unlinked = new SafeSet<SourceRecord>();
  loadDependencies(root, unlinked);
  unlinked.forEach((record) => void record.link());
  unlinked.forEach((record) => {
    record.status = "linked";
  });
}
