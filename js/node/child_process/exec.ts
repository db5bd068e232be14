// exec() and execFile(), which gather a child's output for a callback or a promise.
import { codedError } from "../../core/internal/errors.ts";
import { errorName } from "../../core/internal/system-errors.ts";
import { clearTimeout, setTimeout, type Timeout } from "../../core/timers/timeout.ts";
import defer * as buffers from "../buffer/buffer.ts";
import type { Socket } from "../net/socket.ts";
import type { ChildProcess } from "./child.ts";
import {
  DEFAULT_MAX_BUFFER,
  type Options,
  readFileArguments,
  validateMaxBuffer,
  validateText,
  validateTimeout,
  withShell,
} from "./options.ts";
import { toKillSignal } from "./signals.ts";
import { spawn } from "./spawn.ts";

type Output = string | Uint8Array;
type Finished = (error: Error | null, stdout: Output, stderr: Output) => void;

/** Keeps what a stream gives, up to `maxBuffer`. Returns a function that gives it whole. */
function gather(stream: Socket | null | undefined, options: Options, onOverflow: () => void): () => Output {
  const { Buffer } = buffers;
  const encoding = Buffer.isEncoding(options.encoding) ? (options.encoding as string) : undefined;
  const chunks: Output[] = [];
  let room = options.maxBuffer ?? Infinity;
  if (encoding !== undefined) stream?.setEncoding(encoding);
  stream?.on("data", (chunk: Output) => {
    const size = typeof chunk === "string" ? Buffer.byteLength(chunk, stream.readableEncoding as string) : chunk.length;
    // As in Node, the limit counts bytes, but text is cut after that many characters.
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join("") : Buffer.concat(chunks as Uint8Array[]));
}

/** Ends the child at its limits, and calls back once. */
function supervise(child: ChildProcess, commandLine: string, options: Options, callback: Finished | undefined): void {
  let failure: Error | undefined;
  let timer: Timeout | undefined;
  let wasCutShort = false;
  let isDone = false;

  /** Its own children may hold the pipes open for ever. */
  function closePipes(): void {
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  function cutShort(): void {
    closePipes();
    wasCutShort = true;
    child.kill(toKillSignal(options.killSignal));
  }

  const [readStdout, readStderr] = (["stdout", "stderr"] as const).map((name) =>
    gather(child[name], options, () => {
      failure = codedError(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      cutShort();
    }),
  );

  function finish(code: number | null, signal: string | null): void {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    if (!callback) return;
    const stderr = readStderr();
    if (failure === undefined && code !== 0) {
      failure = Object.assign(new Error(`Command failed: ${commandLine}\n${stderr}`), {
        code: code !== null && code < 0 ? errorName(code) : code,
        killed: child.killed || wasCutShort,
        signal,
      });
    }
    callback(failure === undefined ? null : Object.assign(failure, { cmd: commandLine }), readStdout(), stderr);
  }

  if (options.timeout) timer = setTimeout(cutShort, options.timeout);
  child.on("close", finish).on("error", (error: Error) => {
    failure = error;
    closePipes();
    finish(null, null);
  });
}

export function execFile(file: unknown, ...rest: unknown[]): ChildProcess {
  validateText(file, "file");
  const [args, given, callback] = readFileArguments(rest);
  const options = { __proto__: null, encoding: "utf8", maxBuffer: DEFAULT_MAX_BUFFER, ...given } as Options;
  validateTimeout(options.timeout);
  validateMaxBuffer(options.maxBuffer);
  toKillSignal(options.killSignal);

  const { cwd, env, gid, shell, signal, uid } = options;
  const child = spawn(file, args, { cwd, env, gid, shell, signal, uid });
  supervise(child, [file, ...args].join(" "), options, callback as Finished | undefined);
  return child;
}

export function exec(command: unknown, options?: unknown, callback?: unknown): ChildProcess {
  validateText(command, "command");
  if (typeof options === "function") return execFile(command, withShell(undefined), options);
  return execFile(command, withShell(options), callback);
}

/** What util.promisify gives: a promise of both outputs, which has the child too. */
function addPromiseForm(original: (first: unknown, ...rest: unknown[]) => ChildProcess): void {
  function promised(first: unknown, ...rest: unknown[]): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers();
    const finished: Finished = (error, stdout, stderr) => {
      if (error === null) resolve({ stdout, stderr });
      else reject(Object.assign(error, { stdout, stderr }));
    };
    return Object.assign(promise, { child: original(first, ...rest, finished) });
  }
  Object.defineProperty(promised, "name", { value: original.name });
  Object.defineProperty(original, Symbol.for("nodejs.util.promisify.custom"), { value: promised });
}

addPromiseForm(exec);
addPromiseForm(execFile);
