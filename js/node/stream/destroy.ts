// stream.destroy(): tears down any kind of stream, in whatever way it offers.
import { AbortError } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { isClientRequest, isDestroyed, isReadable, isServerRequest, isWritable } from "./status.ts";
import type { AnyStream } from "./types.ts";

function imitateClose(stream: AnyStream, error: unknown): void {
  if (!error) {
    stream.emit("close");
    return;
  }
  stream.emit("error", error);
  nextTick(() => stream.emit("close"));
}

/** A stream that is cut short with no reason gets an AbortError. */
export function destroy(stream: AnyStream | null | undefined, reason?: unknown): void {
  if (!stream || isDestroyed(stream)) return;
  const error = reason || (isReadable(stream) || isWritable(stream) ? new AbortError() : reason);
  if (isServerRequest(stream)) {
    // The socket is spared, so that a response can still be sent.
    stream.socket = null;
    stream.destroy?.(error as Error);
  } else if (isClientRequest(stream)) {
    stream.abort?.();
  } else if (stream.req && isClientRequest(stream.req)) {
    stream.req.abort?.();
  } else if (typeof stream.destroy === "function") {
    stream.destroy(error as Error);
  } else if (typeof stream.close === "function") {
    stream.close();
  } else {
    nextTick(imitateClose, stream, error);
  }
}
