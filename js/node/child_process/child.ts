// ChildProcess: a child's life, from `spawn` through `exit` to `close`.
import * as native from "native:children";
import { EventEmitter } from "../../core/events/emitter.ts";
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { errorName, systemError } from "../../core/internal/system-errors.ts";
import { validateObject, validateString } from "../../core/internal/validate.ts";
import { Handle } from "../../core/io/handle.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as diagnostics from "../diagnostics_channel/channel.ts";
import { callableClass } from "../net/callable.ts";
import type { Socket } from "../net/socket.ts";
import defer * as messages from "./channel.ts";
import { type Command, labelOf, spawnError, toProgram } from "./options.ts";
import defer * as pipes from "./pipes.ts";
import { describeEnding, toSignal } from "./signals.ts";
import { readStdio, type Stdio } from "./stdio.ts";

/** The failures to start that are an `error` event. Any other is thrown. */
const EMITTED_FAILURES = ["EACCES", "EAGAIN", "EMFILE", "ENFILE", "ENOENT"];

/** The exit, and each pipe that has to close, before `close`. */
const AWAITED = Symbol("awaited");

function publish(name: string, message: object): void {
  diagnostics.findChannel(name)?.publish(message);
}

function validateCommand(command: Command): void {
  validateObject(command, "options");
  const { serialization = "json" } = command;
  if (serialization !== "json" && serialization !== "advanced") {
    throw invalidArgValue("options.serialization", serialization, "must be one of: undefined, 'json', 'advanced'");
  }
  validateString(command.file, "options.file");
  for (const name of ["args", "envPairs"] as const) {
    const list = command[name];
    if (list !== undefined && !Array.isArray(list))
      throw invalidArgType(`options.${name}`, "an instance of Array", list);
  }
}

function countTowardsClose(child: ChildProcess): void {
  if (--child[AWAITED] === 0) child.emit("close", child.exitCode, child.signalCode);
}

/** A negative status is the error that kept the child from starting, or its status from being read. */
function finish(child: ChildProcess, status: number, signal: number): void {
  [child.exitCode, child.signalCode] = describeEnding(status, signal);
  child.stdin?.destroy();
  child._handle?.close();
  child._handle = null;
  if (status < 0) child.emit("error", spawnError(status, "spawn", child.spawnfile as string, child.spawnargs));
  else child.emit("exit", child.exitCode, child.signalCode);
  // The listeners have until then to begin reading.
  nextTick(() => {
    for (const socket of child.stdio ?? []) if (socket !== null) pipes.drain(socket);
  });
  countTowardsClose(child);
}

function openStdio(
  child: ChildProcess,
  { slots, given, ipc }: Stdio,
  ids: native.Started["pipes"],
  mode: string,
): void {
  const sockets = slots.map(({ type }, fd) => {
    const id = ids[fd];
    if (type === "stream") pipes.lend(given[fd]);
    return id === undefined || fd === ipc ? null : pipes.openPipe(id, fd);
  });
  [child.stdin, child.stdout, child.stderr] = sockets;
  child.stdio = sockets;
  for (const socket of sockets.slice(1)) {
    if (socket === null) continue;
    child[AWAITED]++;
    socket.on("close", () => countTowardsClose(child));
  }
  const channelId = ids[ipc];
  if (channelId === undefined) return;
  child[AWAITED]++;
  messages.attachChannel(child, channelId, mode, () => countTowardsClose(child));
}

export class ChildProcess extends EventEmitter {
  declare [AWAITED]: number;
  declare _handle: Handle<native.Notices> | null;
  declare connected: boolean;
  declare signalCode: string | null;
  declare exitCode: number | null;
  declare killed: boolean;
  declare spawnfile: string | null;
  declare spawnargs: string[];
  declare pid: number | undefined;
  // As in Node, a child that found no descriptors free has none of these.
  declare stdin?: Socket | null;
  declare stdout?: Socket | null;
  declare stderr?: Socket | null;
  declare stdio?: (Socket | null)[];

  /** Gives 0, or the error that is about to be emitted. */
  spawn(command: Command): number {
    validateCommand(command);
    const label = labelOf(command);
    const stdio = readStdio(command.stdio, label);
    const program = toProgram(command, stdio.slots);
    const mode = `${command.serialization ?? "json"}`;
    if (stdio.ipc >= 0) program.envPairs = messages.withChannelVariables(program.envPairs, stdio.ipc, mode);
    this.spawnfile = command.file;
    this.spawnargs = command.args ?? [];

    publish("tracing:child_process.spawn:start", { process: this, options: command });
    const { status, pid, handle, pipes: ids } = native.start(program, label);
    if (status === 0) {
      this.pid = pid;
      this._handle = new Handle(handle);
      this._handle.on.exited = (code, signal) => finish(this, code, signal);
      nextTick(() => this.emit("spawn"));
      publish("tracing:child_process.spawn:end", { process: this });
    } else {
      const error = systemError(status, "spawn");
      publish("tracing:child_process.spawn:error", { process: this, error });
      if (!EMITTED_FAILURES.includes(error.code)) {
        for (const id of ids) if (id !== undefined) new Handle(id).close();
        throw error;
      }
      this.pid = undefined;
      nextTick(finish, this, status, 0);
    }
    if (ids.length > 0) openStdio(this, stdio, ids, mode);
    return status;
  }

  kill(signal: unknown = "SIGTERM"): boolean {
    const number = signal === 0 ? 0 : toSignal(signal);
    if (this._handle === null) return false;
    const status = native.kill(this._handle.id, number);
    if (status === 0) this.killed = true;
    else if (errorName(status) === "EPERM") this.emit("error", systemError(status, "kill"));
    return status === 0;
  }

  [Symbol.dispose](): void {
    if (!this.killed) this.kill();
  }

  ref(): void {
    this._handle?.ref();
  }

  unref(): void {
    this._handle?.unref();
  }
}

export const ChildProcessConstructor = callableClass(ChildProcess, (child) => {
  EventEmitter.call(child);
  defineHidden(child, AWAITED, 1);
  defineHidden(child, "_handle", null);
  Object.assign(child, { connected: false, signalCode: null, exitCode: null, killed: false, spawnfile: null });
  publish("child_process", { process: child });
});
