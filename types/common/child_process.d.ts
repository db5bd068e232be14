declare module "node:child_process" {
  import EventEmitter = require("node:events");
  import type { Duplex, Readable, Writable } from "node:stream";

  type Signal = NodeJS.Signals | number;
  type StdioWord = "pipe" | "overlapped" | "ignore" | "inherit";
  type StdioOptions = StdioWord | (StdioWord | "ipc" | number | Readable | Writable | null | undefined)[];
  type Arguments = readonly string[];

  interface CommonOptions {
    cwd?: string | URL;
    env?: Record<string, string | undefined>;
    uid?: number;
    gid?: number;
    /** In milliseconds. The child then gets `killSignal`. */
    timeout?: number;
    killSignal?: Signal;
    /** The arguments are then joined with spaces, and not quoted. */
    shell?: boolean | string;
    /** It changes nothing on Linux. */
    windowsHide?: boolean;
  }

  interface SpawnOptions extends CommonOptions {
    argv0?: string;
    stdio?: StdioOptions;
    detached?: boolean;
    signal?: AbortSignal;
  }

  interface ForkOptions extends Omit<SpawnOptions, "shell"> {
    execPath?: string;
    execArgv?: string[];
    /** Gives the child pipes, in place of this script's standard streams. */
    silent?: boolean;
    serialization?: "json";
  }

  interface ExecOptions extends CommonOptions {
    encoding?: string | null;
    /** In bytes, for each of the two outputs. The default is 1 MiB. */
    maxBuffer?: number;
    signal?: AbortSignal;
  }

  interface SpawnSyncOptions extends CommonOptions {
    argv0?: string;
    stdio?: StdioOptions;
    input?: string | ArrayBufferView;
    encoding?: string | null;
    /** In bytes, for all output together. The default is 1 MiB. */
    maxBuffer?: number;
  }

  interface SpawnSyncReturns<Output> {
    pid: number;
    status: number | null;
    signal: NodeJS.Signals | null;
    output: (Output | null)[];
    stdout: Output;
    stderr: Output;
    error?: NodeJS.ErrnoException;
  }

  interface ExecException extends Error {
    cmd: string;
    code?: number | string | null;
    killed?: boolean;
    signal?: NodeJS.Signals | null;
  }

  interface ChildProcessEvents {
    spawn: [];
    error: [error: NodeJS.ErrnoException];
    message: [message: any];
    disconnect: [];
    exit: [code: number | null, signal: NodeJS.Signals | null];
    /** After `exit`, once the child's pipes have closed too. */
    close: ChildProcessEvents["exit"];
  }

  class ChildProcess extends EventEmitter {
    on<Name extends keyof ChildProcessEvents>(name: Name, listener: (...args: ChildProcessEvents[Name]) => void): this;
    on(name: string | symbol, listener: (...args: any[]) => void): this;
    once<Name extends keyof ChildProcessEvents>(
      name: Name,
      listener: (...args: ChildProcessEvents[Name]) => void,
    ): this;
    once(name: string | symbol, listener: (...args: any[]) => void): this;

    /** Undefined if it could not start. */
    readonly pid: number | undefined;
    readonly spawnfile: string;
    readonly spawnargs: string[];
    readonly exitCode: number | null;
    readonly signalCode: NodeJS.Signals | null;
    /** Whether kill() has sent it a signal, not whether it has ended. */
    readonly killed: boolean;
    readonly stdin: Writable | null;
    readonly stdout: Readable | null;
    readonly stderr: Readable | null;
    readonly stdio: (Duplex | null)[];
    kill(signal?: Signal): boolean;
    ref(): void;
    unref(): void;
    [Symbol.dispose](): void;

    // A child has the last three only if it was given a channel, as by fork().
    readonly connected: boolean;
    readonly channel?: { ref(): void; unref(): void } | null;
    send(message: unknown, sent?: (error: Error | null) => void): boolean;
    disconnect(): void;
  }

  interface ChildProcessWithoutNullStreams extends ChildProcess {
    readonly stdin: Writable;
    readonly stdout: Readable;
    readonly stderr: Readable;
  }

  type Piped = SpawnOptions & { stdio?: "pipe" };
  type AsBytes = { encoding: "buffer" | null };
  type SyncAsBytes = SpawnSyncOptions & Partial<AsBytes>;
  type Finished<Output> = (error: ExecException | null, stdout: Output, stderr: Output) => void;
  type Promised<Output> = Promise<{ stdout: Output; stderr: Output }> & { child: ChildProcess };

  function spawn(file: string, options?: Piped): ChildProcessWithoutNullStreams;
  function spawn(file: string, args: Arguments, options?: Piped): ChildProcessWithoutNullStreams;
  function spawn(file: string, options: SpawnOptions): ChildProcess;
  function spawn(file: string, args: Arguments, options: SpawnOptions): ChildProcess;

  function fork(script: string | URL, options?: ForkOptions): ChildProcess;
  function fork(script: string | URL, args: Arguments, options?: ForkOptions): ChildProcess;

  function exec(command: string, finished?: Finished<string>): ChildProcess;
  function exec(command: string, options: ExecOptions & AsBytes, finished?: Finished<Buffer>): ChildProcess;
  function exec(command: string, options: ExecOptions, finished?: Finished<string>): ChildProcess;
  namespace exec {
    /** The type of what util.promisify gives. It is not a real member. */
    function __promisify__(command: string, options: ExecOptions & AsBytes): Promised<Buffer>;
    function __promisify__(command: string, options?: ExecOptions): Promised<string>;
  }

  function execFile(file: string, finished?: Finished<string>): ChildProcess;
  function execFile(file: string, argsOrOptions: Arguments | ExecOptions, finished?: Finished<string>): ChildProcess;
  function execFile(
    file: string,
    args: Arguments,
    options: ExecOptions & AsBytes,
    finished?: Finished<Buffer>,
  ): ChildProcess;
  function execFile(file: string, args: Arguments, options: ExecOptions, finished?: Finished<string>): ChildProcess;
  namespace execFile {
    /** The type of what util.promisify gives. It is not a real member. */
    function __promisify__(file: string, args: Arguments, options: ExecOptions & AsBytes): Promised<Buffer>;
    function __promisify__(file: string, args?: Arguments, options?: ExecOptions): Promised<string>;
  }

  function spawnSync(file: string, options?: SyncAsBytes): SpawnSyncReturns<Buffer>;
  function spawnSync(file: string, options: SpawnSyncOptions): SpawnSyncReturns<string>;
  function spawnSync(file: string, args: Arguments, options?: SyncAsBytes): SpawnSyncReturns<Buffer>;
  function spawnSync(file: string, args: Arguments, options: SpawnSyncOptions): SpawnSyncReturns<string>;

  function execFileSync(file: string, options?: SyncAsBytes): Buffer;
  function execFileSync(file: string, options: SpawnSyncOptions): string;
  function execFileSync(file: string, args: Arguments, options?: SyncAsBytes): Buffer;
  function execFileSync(file: string, args: Arguments, options: SpawnSyncOptions): string;

  function execSync(command: string, options?: SyncAsBytes): Buffer;
  function execSync(command: string, options: SpawnSyncOptions): string;
}
