// The machine.

declare var navigator: Readonly<{
  hardwareConcurrency: number;
  language: string;
  languages: readonly string[];
  platform: string;
  userAgent: string;
}>;

declare module "node:os" {
  interface InterfaceAddress extends Record<"address" | "netmask" | "mac" | "cidr", string> {
    family: "IPv4" | "IPv6";
    internal: boolean;
    scopeid?: number;
  }

  const EOL: string;
  const devNull: string;
  const constants: Record<"signals" | "errno" | "priority" | "dlopen", Record<string, number>>;

  function arch(): string;
  function availableParallelism(): number;
  function cpus(): { model: string; speed: number; times: Record<"user" | "nice" | "sys" | "idle" | "irq", number> }[];
  function endianness(): "LE" | "BE";
  function freemem(): number;
  function getPriority(pid?: number): number;
  function homedir(): string;
  function hostname(): string;
  function loadavg(): number[];
  function machine(): string;
  function networkInterfaces(): Record<string, InterfaceAddress[] | undefined>;
  function platform(): "linux";
  function release(): string;
  function setPriority(priority: number): void;
  function setPriority(pid: number, priority: number): void;
  function tmpdir(): string;
  function totalmem(): number;
  function type(): string;
  function uptime(): number;
  function userInfo(): { uid: number; gid: number; username: string; homedir: string; shell: string };
  function version(): string;
}

declare module "node:tty" {
  import { Readable, Writable } from "node:stream";

  type Done = (error?: Error | null) => void;

  /** Standard input, when that is a terminal. */
  class ReadStream extends Readable {
    constructor(fd: 0);
    readonly isTTY: boolean;
    readonly isRaw: boolean;
    /** The terminal gets its mode back when the script ends. */
    setRawMode(isRaw: boolean): this;
  }

  /** Standard output or error, when that is a terminal. It emits `resize` when the window changes size. */
  class WriteStream extends Writable {
    constructor(fd: 1 | 2);
    readonly isTTY: boolean;
    readonly columns: number;
    readonly rows: number;
    getWindowSize(): [columns: number, rows: number];
    getColorDepth(environment?: object): number;
    hasColors(count?: number, environment?: object): boolean;
    clearLine(direction: -1 | 0 | 1, done?: Done): boolean;
    clearScreenDown(done?: Done): boolean;
    cursorTo(x: number, y?: number, done?: Done): boolean;
    moveCursor(dx: number, dy: number, done?: Done): boolean;
  }

  function isatty(fd: number): boolean;
}
