// `send`, `disconnect`, `connected` and `channel`, on a ChildProcess and on the `process` of a forked script.
import { openParentChannel } from "native:children";
import { setReferenced } from "native:handles";
import { noteHandleOpened } from "../../core/diagnostics/handles.ts";
import type { EventEmitter } from "../../core/events/emitter.ts";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { validateObject } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { Environment } from "../../core/process/environment.ts";
import defer * as absent from "../absent/exports.ts";
import { MessagePipe, type Sent } from "./message-pipe.ts";

const MESSAGE_TYPES = ["string", "object", "number", "boolean"];

interface Endpoint extends EventEmitter {
  connected?: boolean;
  channel?: Control | null;
}

/** What scripts know as `channel`. The pipe holds the loop as its counted uses say, until ref() or unref() is called. */
class Control {
  readonly #pipe: MessagePipe;
  #uses = 0;
  #isCounting = true;

  constructor(pipe: MessagePipe) {
    this.#pipe = pipe;
  }

  refCounted(): void {
    if (++this.#uses !== 1 || !this.#isCounting) return;
    noteHandleOpened(this.#pipe.handle.id);
    setReferenced(this.#pipe.handle.id, true);
  }

  unrefCounted(): void {
    if (--this.#uses === 0 && this.#isCounting) setReferenced(this.#pipe.handle.id, false);
  }

  ref(): void {
    this.#isCounting = false;
    this.#pipe.handle.ref();
  }

  unref(): void {
    this.#isCounting = false;
    this.#pipe.handle.unref();
  }
}

/** Returns a function that emits a message, or keeps it until the target has a listener. */
function inboxOf(target: Endpoint): (message: unknown) => void {
  const unheard: unknown[] = [];
  function deliver(message: unknown): void {
    if (target.listenerCount("message") === 0) unheard.push(message);
    else target.emit("message", message, undefined);
  }
  target.on("newListener", (event) => {
    if (event !== "message") return;
    for (const message of unheard.splice(0)) nextTick(deliver, message);
  });
  return deliver;
}

/** Checks `send(message[, handle[, options]][, callback])`, and gives the callback. */
function readSendArguments(message: unknown, rest: unknown[]): Sent | undefined {
  const position = rest.findIndex((item) => typeof item === "function");
  const [handle, options] = position < 0 ? rest : rest.slice(0, position);
  if (options !== undefined) validateObject(options, "options");
  if (message === undefined)
    throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "message" argument must be specified');
  if (!MESSAGE_TYPES.includes(typeof message)) {
    throw invalidArgType("message", "one of type string, object, number, or boolean", message);
  }
  if (handle) throw absent.unavailable("of sending a handle to another process");
  return rest[position] as Sent | undefined;
}

/**
 * @param id The pipe's handle.
 * @param mode The `serialization`. Packages ask for "advanced" by default, so only a message is refused.
 */
export function attachChannel(target: Endpoint, id: number, mode: string, onClosed?: () => void): Control {
  const deliver = inboxOf(target);
  const pipe = new MessagePipe(id, receive, () => target.connected && disconnect());
  const refusal = () => absent.unavailable(`of messages with serialization: '${mode}'`);
  if (mode !== "json") pipe.handle.on.data = () => target.emit("error", refusal());

  function receive(message: unknown): void {
    const command = (message as { cmd?: unknown } | null)?.cmd;
    if (typeof command !== "string" || !command.startsWith("NODE_")) deliver(message);
    // Node would send nothing more until it had heard what became of its handle.
    else if (command === "NODE_HANDLE") pipe.send({ cmd: "NODE_HANDLE_NACK" });
    else target.emit("internalMessage", message, undefined);
  }

  function send(message: unknown, ...rest: unknown[]): boolean {
    const sent = readSendArguments(message, rest);
    if (mode !== "json") throw refusal();
    const outcome = target.connected
      ? pipe.send(message, sent)
      : codedError(Error, "ERR_IPC_CHANNEL_CLOSED", "Channel closed");
    if (typeof outcome === "boolean") return outcome;
    nextTick(sent ?? ((error: Error) => target.emit("error", error)), outcome);
    return false;
  }

  function disconnect(): void {
    if (!target.connected) {
      target.emit("error", codedError(Error, "ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"));
      return;
    }
    target.connected = false;
    target.channel = null;
    nextTick(() =>
      pipe.close(() => {
        target.emit("disconnect");
        onClosed?.();
      }),
    );
  }

  const channel = new Control(pipe);
  Object.assign(target, { channel, connected: true, send, disconnect });
  return channel;
}

/** Adds what tells a child which of its descriptors is the channel. */
export function withChannelVariables(envPairs: string[], fd: number, mode: string): string[] {
  const others = envPairs.filter((pair) => !pair.startsWith("NODE_CHANNEL_"));
  return [...others, `NODE_CHANNEL_FD=${fd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${mode}`];
}

/** In a forked script, the channel holds the loop only while something listens to it. */
export function connectToParent(process: Endpoint & { env: Environment }): void {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: mode = "json" } = process.env;
  // The script's own children must not take the channel for theirs.
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const id = openParentChannel(Number(fd) | 0);
  if (id === undefined) return;
  const channel = attachChannel(process, id, mode);
  setReferenced(id, false);
  const isHeard = (event: unknown) => event === "message" || event === "disconnect";
  process.on("newListener", (event) => isHeard(event) && channel.refCounted());
  process.on("removeListener", (event) => isHeard(event) && channel.unrefCounted());
}
