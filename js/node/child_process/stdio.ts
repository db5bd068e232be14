// The `stdio` option: what each of a child's descriptors is to be.
import type { Slot } from "native:children";
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { Handle } from "../../core/io/handle.ts";
import defer * as inspection from "../util/inspect.ts";

const STANDARD_NAMES = ["stdin", "stdout", "stderr"];

export interface Stdio {
  slots: Slot[];
  /** For each slot, what the script gave. */
  given: unknown[];
  /** The descriptor that carries messages, or -1. */
  ipc: number;
}

/** A word stands for all three standard streams. */
export function toStdioList(stdio: unknown): unknown[] {
  if (Array.isArray(stdio)) return [...stdio];
  if (stdio === "pipe" || stdio === "overlapped" || stdio === "ignore" || stdio === "inherit") {
    return [stdio, stdio, stdio];
  }
  throw invalidArgValue("stdio", stdio);
}

function toSlot(given: unknown, fd: number, command: string): Slot {
  const item = given ?? (fd < STANDARD_NAMES.length ? "pipe" : "ignore");
  if (item === "ignore") return { type: "ignore" };
  if (item === "ipc") return { type: "pipe", label: `messages from ${command}` };
  if (item === "pipe" || item === "overlapped" || (typeof item === "number" && item < 0)) {
    return { type: "pipe", label: `${STANDARD_NAMES[fd] ?? `descriptor ${fd}`} of ${command}` };
  }
  if (item === "inherit") return { type: "descriptor", source: fd };
  if (typeof item === "number") return { type: "descriptor", source: item | 0 };

  const stream = item as { fd?: unknown; _handle?: unknown };
  if (typeof stream.fd === "number") return { type: "descriptor", source: stream.fd | 0 };
  if (stream._handle instanceof Handle) return { type: "stream", source: stream._handle.id };
  if (typeof item !== "string" && !ArrayBuffer.isView(item)) throw invalidArgValue("stdio", item);
  const message = "Asynchronous forks do not support Buffer, TypedArray, DataView or string input";
  throw codedError(TypeError, "ERR_INVALID_SYNC_FORK_INPUT", `${message}: ${inspection.inspect(item)}`);
}

/** @param command What reports call the child. */
export function readStdio(stdio: unknown, command: string): Stdio {
  const given = toStdioList(stdio || "pipe");
  while (given.length < STANDARD_NAMES.length) given.push(undefined);
  const ipc = given.indexOf("ipc");
  if (ipc !== given.lastIndexOf("ipc")) {
    throw codedError(Error, "ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
  }
  return { slots: given.map((item, fd) => toSlot(item, fd, command)), given, ipc };
}
