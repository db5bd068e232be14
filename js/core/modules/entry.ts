// What the host asks of the loader.
import { testHooks } from "../diagnostics/hooks.ts";
import defer * as frames from "../errors/frames.ts";
import { defineHidden, promiseThen, SafeSet } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { afterThisJob } from "../loop/ticks.ts";
import defer * as uncaught from "../process/uncaught.ts";
import defer * as commonjs from "./commonjs.ts";
import defer * as esm from "./esm.ts";
import defer * as graph from "./graph.ts";
import { type CompiledScript, native, type Resolution } from "./native.ts";
import defer * as preload from "./preload.ts";
import type { ModuleRecord } from "./record.ts";
import { checked, load, loader, records } from "./registry.ts";
import defer * as scopes from "./scope.ts";
import type { SourceRecord } from "./source-record.ts";

const consoleModule = builtin("node/console");
const processModule = builtin("node/process");

/** Where the host finds an entry's exports. Both are missing if it failed to load. */
export interface Entry {
  record?: ModuleRecord;
  module?: { exports: unknown };
  /** What starting it threw. */
  failure?: { error: unknown };
  /** If it has to wait for the modules to preload, this settles once it has started. */
  started?: Promise<void>;
  /** A host function asked for it, so no promise job can run before the host wants those exports. */
  readonly isNested: boolean;
  /** Tells the host that it has run to its end, so that no later error is taken for the cause of its failing. */
  readonly onLoaded: (id: number) => void;
  readonly id: number;
}

type Mode = "module" | "detect" | "print";

/** The entries that have not run to their end. */
const unsettled = new SafeSet<ModuleRecord>();

/** Set once the modules to preload have begun. `imports` is there until the last of them has finished. */
let preloading: { imports?: Promise<void> } | undefined;

let isInEntry = false;

function reportFailure(error: unknown): void {
  uncaught.reportUncaught(error, "unhandledRejection");
}

/** In a job of its own, by which time the step that follows this one has begun. */
function tellTests(): void {
  if (testHooks.observer !== undefined) afterThisJob(testHooks.observer.evaluated);
}

/** Whether an entry, or a module to preload, has not run to its end. */
export function isEvaluating(): boolean {
  return unsettled.size > 0 || preloading?.imports !== undefined || isInEntry;
}

function runToEnd(record: ModuleRecord, atOnce = false): Promise<void> {
  unsettled.add(record);
  const completion = esm.runGraph(record, atOnce);
  const settle = (): void => {
    unsettled.delete(record);
    tellTests();
  };
  promiseThen(completion, settle, settle);
  return completion;
}

function runEntryModule(entry: Entry, record: ModuleRecord): void {
  entry.record = record;
  promiseThen(runToEnd(record, entry.isNested), () => entry.onLoaded(entry.id), reportFailure);
}

function afterPreloads(entry: Entry, begin: () => void): void {
  function start(): void {
    try {
      begin();
    } catch (error) {
      entry.failure = { error };
      throw error;
    }
    if (entry.record === undefined) entry.onLoaded(entry.id);
  }

  if (preloading === undefined) {
    preloading = {};
    if (settings.preloadRequires.length > 0) preload.requireAll();
    if (settings.preloadImports.length > 0) preloading.imports = preload.importAll(runToEnd);
  }
  if (preloading.imports === undefined) {
    start();
    return;
  }
  entry.started = promiseThen(preloading.imports, () => {
    preloading = {};
    start();
  });
  promiseThen(entry.started, undefined, reportFailure);
}

function startFile(entry: Entry, resolution: Resolution): void {
  const { name } = resolution;
  // A preloaded compiler gets the file as it is, which may be in a language of its own.
  const hasPreloads = settings.preloadRequires.length + settings.preloadImports.length > 0;
  const isForeign = hasPreloads && commonjs.hasForeignHandler(name) && native.goalOf(name) !== "module";
  const loaded = isForeign ? undefined : load(name);
  if (loaded?.format === "module") runEntryModule(entry, graph.recordOf(resolution, loaded));
  else entry.module = commonjs.runFile(name, null, true, loaded);
}

export function runFile(entry: Entry, path: string): void {
  const resolution = native.resolveEntry(path);
  loader.entryName = resolution.name;
  afterPreloads(entry, () => {
    isInEntry = true;
    try {
      startFile(entry, resolution);
    } finally {
      isInEntry = false;
      tellTests();
    }
  });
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
  const module = commonjs.moduleAt(name);
  const require = commonjs.createRequire(module);
  Object.assign(globalThis, { module, exports: module.exports, require, __filename: name, __dirname: "." });
  defineHidden(globalThis, "__tickloop", new scopes.ModuleScope(name, id));
  printAtEnd(native.runScript(id, code));
}

function startSource(entry: Entry, source: string, name: string, mode: Mode): void {
  const compiled = checked(native.compile(name, source, mode === "print" ? "script" : mode));
  if (compiled.format === "module") {
    const record = graph.createRecord(name, "", compiled);
    records.set(name, record);
    runEntryModule(entry, record);
  } else if (compiled.format === "commonjs") {
    records.delete(name);
    entry.module = commonjs.runCode(name, compiled);
  } else {
    printScript(name, compiled);
  }
}

export function runSource(entry: Entry, source: string, name: string, mode: Mode): void {
  loader.entryName = name;
  afterPreloads(entry, () => startSource(entry, source, name, mode));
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
    const { id, waitingAt } = (record as SourceRecord).scope;
    const { file, line } = frames.frameAt(id, native.fromInterface(id, waitingAt.line, waitingAt.column));
    places[places.length] = `${file}:${line}`;
  });
  return places;
}
