// spawnSync(), execFileSync() and execSync(). No callback runs until the child has ended.
import * as native from "native:children";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import defer * as buffers from "../buffer/buffer.ts";
import process from "../process.ts";
import {
  type Command,
  DEFAULT_MAX_BUFFER,
  type Options,
  readCommand,
  readFileArguments,
  spawnError,
  toProgram,
  validateMaxBuffer,
  validateText,
  validateTimeout,
  withShell,
} from "./options.ts";
import { describeEnding, toKillSignal } from "./signals.ts";
import { readStdio } from "./stdio.ts";

type Output = string | Uint8Array | null;

interface Result {
  error?: Error;
  status: number | null;
  signal: string | null;
  output: Output[] | null;
  pid: number;
  stdout: Output | undefined;
  stderr: Output | undefined;
}

function textEncoding({ encoding }: Options): string | undefined {
  return encoding && encoding !== "buffer" ? encoding : undefined;
}

function inputOf(command: Command): ArrayBufferView {
  const { input } = command;
  if (!input) return new Uint8Array();
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === "string") return buffers.Buffer.from(input, textEncoding(command));
  throw invalidArgType("options.stdio[0]", "of type string or an instance of Buffer, TypedArray, or DataView", input);
}

function limitsOf(command: Command): native.Limits {
  const maxBuffer = "maxBuffer" in command ? command.maxBuffer : DEFAULT_MAX_BUFFER;
  validateTimeout(command.timeout);
  validateMaxBuffer(maxBuffer);
  return { timeout: command.timeout ?? 0, maxBuffer: maxBuffer ?? 0, killSignal: toKillSignal(command.killSignal) };
}

export function spawnSync(file: unknown, args?: unknown, options?: unknown): Result {
  const command = readCommand(file, args, options);
  const limits = limitsOf(command);
  const { slots, ipc } = readStdio(command.stdio, command.file);
  if (ipc >= 0) throw codedError(Error, "ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
  const finished = native.run(toProgram(command, slots), limits, inputOf(command));

  const failure = (status: number) => ({ error: spawnError(status, "spawnSync", command.file, command.args) });
  if (typeof finished === "number") {
    return {
      ...failure(finished),
      status: null,
      signal: null,
      output: null,
      pid: 0,
      stdout: undefined,
      stderr: undefined,
    };
  }
  const encoding = textEncoding(command);
  const output = finished.output.map((bytes) => {
    if (bytes === undefined) return null;
    const buffer = buffers.adoptAsBuffer(bytes);
    return encoding === undefined ? buffer : buffer.toString(encoding);
  });
  const error = finished.error || Math.min(finished.status, 0);
  const [status, signal] = finished.status < 0 ? [null, null] : describeEnding(finished.status, finished.signal);
  const { pid } = finished;
  return { ...(error < 0 ? failure(error) : {}), status, signal, output, pid, stdout: output[1], stderr: output[2] };
}

function outputOrThrow(result: Result, commandLine: string, options: Options): Output | undefined {
  const { error, status, stdout, stderr } = result;
  if (!options.stdio && stderr?.length) process.stderr.write(stderr);
  if (error === undefined && status === 0) return stdout;
  const complaint = stderr?.length ? `\n${stderr}` : "";
  throw Object.assign(error ?? new Error(`Command failed: ${commandLine}${complaint}`), result);
}

export function execFileSync(file: unknown, ...rest: unknown[]): Output | undefined {
  validateText(file, "file");
  const [args, options] = readFileArguments(rest);
  return outputOrThrow(spawnSync(file, args, options), [options.argv0 || file, ...args].join(" "), options);
}

export function execSync(command: unknown, given?: unknown): Output | undefined {
  validateText(command, "command");
  const options = withShell(given);
  return outputOrThrow(spawnSync(command, options), command, options);
}
