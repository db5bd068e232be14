// A socket's `onread` option: what arrives goes into the script's own buffer, and not through the stream.
import { defineHidden } from "../../core/internal/primordials.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import type { Socket } from "./socket.ts";
import type { Transport } from "./transport.ts";

const ENOBUFS = -105;

export interface OnRead {
  buffer?: Uint8Array | (() => Uint8Array);
  /** Returning false pauses the socket. */
  callback?: (count: number, buffer: Uint8Array) => unknown;
}

/** As in Node, an option that is not complete is ignored. */
export function readInto(socket: Socket, transport: Transport, { buffer, callback }: OnRead): void {
  if (typeof callback !== "function" || !(buffer instanceof Uint8Array || typeof buffer === "function")) return;
  const { push, pause, resume } = socket;
  const nextBuffer = typeof buffer === "function" ? buffer : () => buffer;
  /** What had been read already when the socket was paused. Null is the end. */
  const backlog: (Uint8Array | null)[] = [];
  let target = nextBuffer();
  let isPaused = false;

  const deliver = (): void => {
    while (backlog.length > 0 && !isPaused && !socket.destroyed) {
      const chunk = backlog.shift() as Uint8Array | null;
      if (chunk === null) {
        push.call(socket, null);
        socket.read(0);
      } else if (target.length === 0) {
        socket.destroy(systemError(ENOBUFS, "read"));
      } else {
        const count = Math.min(chunk.length, target.length);
        if (count < chunk.length) backlog.unshift(chunk.subarray(count));
        target.set(chunk.subarray(0, count));
        if (callback(count, target) === false) isPaused = true;
        target = nextBuffer();
      }
    }
    if (!socket.pending) transport.setReading(!isPaused);
  };

  defineHidden(socket, "push", (chunk: Uint8Array | null): boolean => {
    backlog.push(chunk);
    deliver();
    return !isPaused;
  });
  defineHidden(socket, "pause", (): Socket => {
    isPaused = true;
    return pause.call(socket);
  });
  defineHidden(socket, "resume", (): Socket => {
    isPaused = false;
    nextTick(deliver);
    return resume.call(socket);
  });
}
