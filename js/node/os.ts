// node:os.
import * as native from "native:os";
import defer * as signals from "native:signals";
import defer * as errors from "native:system_errors";
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as failures from "../core/internal/system-errors.ts";
import { validateInteger } from "../core/internal/validate.ts";
import defer * as environment from "../core/process/environment.ts";
import defer * as buffers from "./buffer/buffer.ts";
import defer * as processModule from "./process.ts";

const PRIORITIES = {
  PRIORITY_LOW: 19,
  PRIORITY_BELOW_NORMAL: 10,
  PRIORITY_NORMAL: 0,
  PRIORITY_ABOVE_NORMAL: -7,
  PRIORITY_HIGH: -14,
  PRIORITY_HIGHEST: -20,
};
const DLOPEN_FLAGS = { RTLD_LAZY: 1, RTLD_NOW: 2, RTLD_GLOBAL: 256, RTLD_LOCAL: 0, RTLD_DEEPBIND: 8 };

function table<Members extends object>(members: Members): Members {
  return Object.assign(Object.create(null), members);
}

function succeeded<Result>(result: Result | number, syscall: string): Result {
  if (typeof result === "number") throw failures.failedSystemCall(result, syscall);
  return result;
}

function tmpdir(): string {
  const { TMPDIR, TMP, TEMP } = environment.environment;
  return (TMPDIR || TMP || TEMP || "/tmp").replace(/(?<=.)\/$/, "");
}

function homedir(): string {
  return environment.environment.HOME ?? succeeded(native.currentUser(), "uv_os_homedir").homedir;
}

function userInfo(options?: { encoding?: string } | null): object {
  const { uid, gid, username, homedir: home, shell } = succeeded(native.currentUser(), "uv_os_get_passwd");
  function encoded(text: string): unknown {
    const encoding = options?.encoding;
    if (encoding === "buffer") return buffers.Buffer.from(text);
    return encoding && buffers.Buffer.isEncoding(encoding) ? buffers.Buffer.from(text).toString(encoding) : text;
  }
  return table({ uid, gid, username: encoded(username), homedir: encoded(home), shell: encoded(shell) });
}

function prefixLength(netmask: string): number {
  const radix = netmask.includes(":") ? 16 : 10;
  const bits = netmask.split(/[.:]/).map((part) => Number.parseInt(part || "0", radix).toString(2));
  return bits.join("").replaceAll("0", "").length;
}

function networkInterfaces(): Record<string, object[]> {
  const interfaces: Record<string, object[]> = {};
  for (const found of succeeded(native.interfaceAddresses(), "uv_interface_addresses")) {
    const { name, address, netmask, mac, internal, scopeid } = found;
    const family = scopeid === undefined ? "IPv4" : "IPv6";
    const entry = { address, netmask, family, mac, internal, cidr: `${address}/${prefixLength(netmask)}` };
    interfaces[name] ??= [];
    interfaces[name].push(scopeid === undefined ? entry : { ...entry, scopeid });
  }
  return interfaces;
}

function validatePid(pid: unknown): asserts pid is number {
  validateInteger(pid, "pid", -(2 ** 31), 2 ** 31 - 1);
}

function getPriority(pid: unknown = 0): number {
  validatePid(pid);
  const [status, priority] = native.getPriority(pid);
  if (status < 0) throw failures.failedSystemCall(status, "uv_os_getpriority");
  return priority;
}

/** The process may be left out. */
function setPriority(first: unknown, second?: unknown): void {
  const [pid, priority] = second === undefined ? [0, first] : [first, second];
  validatePid(pid);
  validateInteger(priority, "priority", PRIORITIES.PRIORITY_HIGHEST, PRIORITIES.PRIORITY_LOW);
  const status = native.setPriority(pid, priority);
  if (status < 0) throw failures.failedSystemCall(status, "uv_os_setpriority");
}

/** As in Node, each of these may stand in a text or a sum without being called. */
const facts = {
  arch: (): string => processModule.default.arch,
  availableParallelism: (): number => native.availableParallelism(),
  endianness: (): string => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? "LE" : "BE"),
  freemem: (): number => native.freeMemory(),
  homedir,
  hostname: (): string => succeeded(native.hostName(), "uv_os_gethostname"),
  machine: (): string => native.systemNames().machine,
  platform: (): string => "linux",
  release: (): string => native.systemNames().release,
  tmpdir,
  totalmem: (): number => native.totalMemory(),
  type: (): string => native.systemNames().type,
  uptime: (): number => native.uptime(),
  version: (): string => native.systemNames().version,
};
for (const fact of Object.values(facts)) Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });

function makeConstants() {
  return table({
    UV_UDP_REUSEADDR: 4,
    dlopen: table(DLOPEN_FLAGS),
    errno: table(errors.errorNumbers()),
    signals: Object.freeze(table(signals.numbers)),
    priority: table(PRIORITIES),
  });
}

const os = {
  ...facts,
  cpus: (): native.Processor[] => native.processors(),
  getPriority,
  loadavg: (): number[] => native.loadAverages(),
  networkInterfaces,
  setPriority,
  userInfo,
  EOL: "\n",
  devNull: "/dev/null",
};
Object.defineProperty(os, "EOL", { writable: false });
Object.defineProperty(os, "devNull", { writable: false });
defineLazy(os, "constants", makeConstants, true);

export default os as typeof os & { constants: ReturnType<typeof makeConstants> };
