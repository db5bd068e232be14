// node:process, which is also the global `process`.
import * as native from "native:process";
import { EventEmitter } from "../core/events/emitter.ts";
import { defineHidden, defineLazy, defineLazyGetter, defineProperty, ownKeys } from "../core/internal/primordials.ts";
import { settings } from "../core/internal/settings.ts";
import { validateString } from "../core/internal/validate.ts";
import { nextTick } from "../core/loop/ticks.ts";
import defer * as commonjs from "../core/modules/commonjs.ts";
import defer * as environment from "../core/process/environment.ts";
import { emitExit, endScript, setExitCode, setExiting, state } from "../core/process/lifecycle.ts";
import defer * as signals from "../core/process/signals.ts";
import defer * as channel from "./child_process/channel.ts";
import defer * as directory from "./process/directory.ts";
import defer * as envFile from "./process/env-file.ts";
import defer * as usage from "./process/usage.ts";
import defer * as stdin from "./process/stdin.ts";
import defer * as stdio from "./process/stdio.ts";
import defer * as time from "../core/process/time.ts";
import defer * as uncaught from "../core/process/uncaught.ts";
import defer * as warnings from "../core/process/warnings.ts";
import defer * as modules from "./module.ts";

interface Process extends EventEmitter {
  pid: number;
  arch: string;
  versions: Record<string, string>;
  env: environment.Environment;
  execArgv: string[];
  execPath: string;
  stderr: { write(chunk: string | Uint8Array): boolean };
  cwd(): string;
  getBuiltinModule(id: string): unknown;
  emitWarning: typeof warnings.emitWarning;
  reallyExit(code: number): never;
  noDeprecation?: boolean;
  throwDeprecation?: boolean;
  traceDeprecation?: boolean;
}

const ARCHITECTURES: Record<string, string | undefined> = { x86_64: "x64", aarch64: "arm64" };
/** What a shell reports for SIGABRT. The signal itself would take a host with it. */
const ABORTED = 134;
const REF = Symbol.for("nodejs.ref");
const UNREF = Symbol.for("nodejs.unref");

function exit(...args: [code?: unknown]): never {
  if (args.length > 0) setExitCode(args[0]);
  emitExit();
  // Libraries such as signal-exit wrap this to run last.
  return process.reallyExit(state.exitCode ?? 0);
}

function getBuiltinModule(id: unknown): unknown {
  validateString(id, "id");
  const { createRequire, isBuiltin } = modules.default;
  return isBuiltin(id) ? createRequire("/")(id) : undefined;
}

function memoryUsage(): native.MemoryUsage {
  return native.memoryUsage();
}
memoryUsage.rss = (): number => native.residentBytes();

/** Calls the method that Node's refable protocol names or, failing that, the plainly named one. */
function callRefable(target: unknown, symbol: symbol, name: string): void {
  const methods = target as Record<PropertyKey, (() => void) | undefined> | null | undefined;
  const key = methods?.[symbol] ? symbol : name;
  if (typeof methods?.[key] === "function") methods[key]();
}

/** The release of Node whose behaviour tickloop has. Libraries read it to choose their code, or refuse to run. */
const NODE_VERSION = "26.0.0";

const versions = { node: NODE_VERSION, ...native.versions };
defineLazy(versions, "openssl", native.opensslVersion, true);
defineHidden(versions, Symbol.for("nodejs.util.inspect.custom"), () => ({ ...versions }));

const members = {
  title: "tickloop",
  version: `v${NODE_VERSION}`,
  release: { name: "tickloop" },
  versions,
  arch: ARCHITECTURES[native.machine] ?? native.machine,
  platform: "linux",
  pid: native.pid,
  ppid: native.ppid,
  argv: native.argv,
  argv0: native.argv[0] ?? "",
  execArgv: native.execArgv,
  execPath: native.argv[0] ?? "",
  nextTick,
  exit,
  reallyExit: (code: number): never => endScript(code),
  abort: (): never => endScript(ABORTED),
  memoryUsage,
  getBuiltinModule,
  cwd: (): string => native.cwd(),
  getActiveResourcesInfo: (): string[] => native.activeResources(),
  ref: (target: unknown): void => callRefable(target, REF, "ref"),
  unref: (target: unknown): void => callRefable(target, UNREF, "unref"),
};

const lazyMembers = {
  env: () => environment.environment,
  mainModule: () => commonjs.getMainModule(),
  chdir: () => directory.chdir,
  umask: () => directory.umask,
  loadEnvFile: () => envFile.loadEnvFile,
  features: () => usage.features,
  cpuUsage: () => usage.cpuUsage,
  threadCpuUsage: () => usage.threadCpuUsage,
  resourceUsage: () => usage.resourceUsage,
  getuid: () => usage.getuid,
  geteuid: () => usage.geteuid,
  getgid: () => usage.getgid,
  getegid: () => usage.getegid,
  getgroups: () => usage.getgroups,
  kill: () => signals.kill,
  hrtime: () => time.hrtime,
  uptime: () => time.uptime,
  emitWarning: () => warnings.emitWarning,
  setUncaughtExceptionCaptureCallback: () => uncaught.setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => uncaught.hasUncaughtExceptionCaptureCallback,
};

function forEachMember<Member>(source: Record<string, Member>, define: (name: string, member: Member) => void): void {
  const names = ownKeys(source) as string[];
  for (let index = 0; index < names.length; index++) define(names[index], source[names[index]]);
}

function defineAccessor<Value>(name: string, get: () => Value, set: (value: Value) => void): void {
  defineProperty(process, name, { __proto__: null, get, set, enumerable: true } as PropertyDescriptor);
}

function mayBeSignal(event: unknown): event is string {
  return typeof event === "string" && event[0] === "S" && event[1] === "I" && event[2] === "G";
}

// The name shows in messages, as in "Received an instance of process".
const ProcessClass = class extends EventEmitter {
  // biome-ignore lint/complexity/noUselessConstructor: an implicit one would use the array iterator
  constructor() {
    super();
  }
};
defineProperty(ProcessClass, "name", { value: "process" });

const process = new ProcessClass() as Process;
forEachMember<unknown>(members, (name, value) => {
  (process as unknown as Record<string, unknown>)[name] = value;
});
forEachMember<() => unknown>(lazyMembers, (name, make) => defineLazy(process, name, make, true));
defineLazyGetter(process, "stdin", () => stdin.openInput());
defineLazyGetter(process, "stdout", () => stdio.outputFor(1).stream);
defineLazyGetter(process, "stderr", () => stdio.outputFor(2).stream);
defineAccessor("exitCode", () => state.exitCode, setExitCode);
defineAccessor("_exiting", () => state.exiting, setExiting);
defineHidden(process, Symbol.toStringTag, "process");
if (settings.printWarnings) process.on("warning", (warning) => warnings.printWarning(warning));
process.on("newListener", (event) => mayBeSignal(event) && signals.startCatching(event));
process.on("removeListener", (event) => mayBeSignal(event) && signals.stopCatchingIfUnheard(process, event));
state.process = process;
if (native.mayHaveParentChannel) channel.connectToParent(process);

export default process;
