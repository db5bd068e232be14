// What the host asks of the loader.
import { defineHidden, promiseThen, SafeSet } from "../internal/primordials.ts";
import defer * as uncaught from "../process/uncaught.ts";
import defer * as commonjs from "./commonjs.ts";
import defer * as esm from "./esm.ts";
import defer * as graph from "./graph.ts";
import { type CompiledScript, native } from "./native.ts";
import type { ModuleRecord } from "./record.ts";
import { checked, load, loader, loadThenRest, records } from "./registry.ts";
import defer * as scopes from "./scope.ts";
import type { SourceRecord } from "./source-record.ts";

const consoleModule = builtin("node/console");
const processModule = builtin("node/process");

/** Where the host finds an entry's exports. Both are missing if it failed to load. */
export interface Entry {
  record?: ModuleRecord;
  module?: { exports: unknown };
  /** A host function asked for it, so no promise job can run before the host wants those exports. */
  readonly isNested: boolean;
}

/** The entries that have not run to their end. */
const unsettled = new SafeSet<ModuleRecord>();

function runEntryModule(entry: Entry, record: ModuleRecord): void {
  entry.record = record;
  unsettled.add(record);
  promiseThen(
    esm.runGraph(record, entry.isNested),
    () => unsettled.delete(record),
    (error) => {
      unsettled.delete(record);
      uncaught.reportUncaught(error, "unhandledRejection");
      return false;
    },
  );
}

export function runFile(entry: Entry, path: string): void {
  const resolution = native.resolveEntry(path);
  const { name } = resolution;
  loader.entryName = name;
  const loaded = load(name);
  if (loaded.format === "module") runEntryModule(entry, graph.recordOf(resolution, loaded));
  else entry.module = loadThenRest(() => commonjs.runMain(name, loaded));
}

/** As `node -p` does, so that a promise shows what it settled with. */
function printAtEnd(value: unknown): void {
  const process = processModule.default;
  const log = consoleModule.default.log as (value: unknown) => void;
  function print(): void {
    process.off("beforeExit", print);
    process.off("exit", print);
    log(value);
  }
  process.on("beforeExit", print);
  process.on("exit", print);
}

/** Only a classic script has a value. It gets as globals what CommonJS gets as parameters. */
function printScript(name: string, { id, code }: CompiledScript): void {
  const module = new commonjs.Module(name);
  const require = commonjs.createRequire(module);
  Object.assign(globalThis, { module, exports: module.exports, require, __filename: name, __dirname: "." });
  defineHidden(globalThis, "__tickloop", new scopes.ModuleScope(name, id));
  printAtEnd(native.runScript(id, code));
}

export function runSource(entry: Entry, source: string, name: string, mode: "module" | "detect" | "print"): void {
  loader.entryName = name;
  const compiled = checked(native.compile(name, source, mode === "print" ? "script" : mode));
  if (compiled.format === "module") {
    const record = graph.createRecord(name, "", compiled);
    records.set(name, record);
    runEntryModule(entry, record);
  } else if (compiled.format === "commonjs") {
    records.delete(name);
    entry.module = loadThenRest(() => commonjs.runModule(new commonjs.Module(name), compiled));
  } else {
    loadThenRest(() => printScript(name, compiled));
  }
}

/** The "file:line" of each top-level await that keeps an entry from finishing. */
export function stalledModules(): string[] {
  const places: string[] = [];
  const waiting = new SafeSet<ModuleRecord | undefined>();
  unsettled.forEach((record) => void waiting.add(record));
  waiting.forEach((record) => {
    if (record?.status !== "evaluating-async") return;
    for (let index = 0; index < record.dependencies.length; index++) waiting.add(record.dependencies[index]);
    if (record.pendingDependencies > 0) return;
    const { name, scope } = record as SourceRecord;
    places[places.length] = `${name}:${native.fromInterface(scope.id, scope.waitingLine, scope.waitingColumn).line}`;
  });
  return places;
}
