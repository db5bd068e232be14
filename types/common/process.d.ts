declare namespace NodeJS {
  type Signals = `SIG${string}`;

  interface ErrnoException extends Error {
    code?: string;
    errno?: number;
    syscall?: string;
    path?: string;
  }

  type CpuUsage = Record<"user" | "system", number>;

  interface MemoryUsage {
    rss: number;
    heapTotal: number;
    heapUsed: number;
    external: number;
  }

  interface ProcessEvents {
    beforeExit: [code: number];
    exit: [code: number];
    uncaughtException: [error: Error, origin: "uncaughtException" | "unhandledRejection"];
    uncaughtExceptionMonitor: ProcessEvents["uncaughtException"];
    unhandledRejection: [reason: unknown, promise: Promise<unknown>];
    rejectionHandled: [promise: Promise<unknown>];
    warning: [warning: Error];
    message: [message: any];
    disconnect: [];
  }

  type EventEmitter = import("node:events");
  type StandardStream = { readonly fd: number };

  interface Process extends EventEmitter {
    on<Name extends keyof ProcessEvents>(name: Name, listener: (...args: ProcessEvents[Name]) => void): this;
    on(name: string | symbol, listener: (...args: any[]) => void): this;
    once<Name extends keyof ProcessEvents>(name: Name, listener: (...args: ProcessEvents[Name]) => void): this;
    once(name: string | symbol, listener: (...args: any[]) => void): this;

    nextTick<Args extends unknown[]>(callback: (...args: Args) => void, ...args: Args): void;
    ref(target: unknown): void;
    unref(target: unknown): void;
    /** The kinds of everything that holds the loop, such as "Timeout". */
    getActiveResourcesInfo(): string[];

    /** Undefined for a module that tickloop does not have. */
    getBuiltinModule(id: string): unknown;
    /** Ends the script at once: no `finally` runs. A host's process goes on. */
    exit(code?: number | string | null): never;
    exitCode: number | string | null | undefined;
    /** The same with status 134, and with no `exit` event. */
    abort(): never;
    kill(pid: number, signal?: Signals | number): true;

    emitWarning(warning: string | Error, type?: string, code?: string): void;
    emitWarning(warning: string | Error, options: { type?: string; code?: string; detail?: string }): void;
    setUncaughtExceptionCaptureCallback(callback: ((error: unknown) => void) | null): void;
    hasUncaughtExceptionCaptureCallback(): boolean;

    hrtime: { (since?: [number, number]): [number, number]; bigint(): bigint };
    uptime(): number;
    /** In microseconds of processor time, which no virtual clock changes. */
    cpuUsage(since?: CpuUsage): CpuUsage;
    threadCpuUsage(since?: CpuUsage): CpuUsage;
    resourceUsage(): Record<string, number>;
    memoryUsage: { (): MemoryUsage; rss(): number };

    /** These have the members of a terminal only while `isTTY` is true. */
    readonly stdin: import("node:tty").ReadStream & StandardStream & Partial<RefCounted>;
    readonly stdout: import("node:tty").WriteStream & StandardStream;
    readonly stderr: import("node:tty").WriteStream & StandardStream;

    /** These are present in a script that child_process.fork() started. */
    send?(message: unknown, sent?: (error: Error | null) => void): boolean;
    disconnect?(): void;
    readonly connected?: boolean;
    readonly channel?: { ref(): void; unref(): void } | null;

    argv: string[];
    argv0: string;
    execArgv: string[];
    execPath: string;
    env: Record<string, string | undefined>;
    /** Reads ".env" by default. A variable that is set already keeps its value. */
    loadEnvFile(path?: string | URL): void;
    cwd(): string;
    chdir(folder: string): void;
    umask(mask?: number | string): number;
    getuid(): number;
    geteuid(): number;
    getgid(): number;
    getegid(): number;
    getgroups(): number[];
    readonly features: Readonly<Record<string, boolean | string>>;
    readonly pid: number;
    readonly ppid: number;
    title: string;
    readonly release: { readonly name: string };
    /** The Node release that tickloop follows. Its own is `versions.tickloop`. */
    readonly version: string;
    readonly versions: Record<string, string>;
    readonly arch: string;
    readonly platform: "linux";
  }
}

declare var process: NodeJS.Process;
declare var global: typeof globalThis;
/** Present with --expose-gc. */
declare var gc: (() => void) | undefined;

declare module "node:process" {
  export = globalThis.process;
}
