// readable.pipe() and unpipe(). The destination may be any emitter with write() and end().
import type { EventEmitter, Listener } from "../../core/events/emitter.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as stdio from "../process/stdio.ts";
import { fail } from "./lifecycle.ts";
import type { AnyStream, Readable, Writable } from "./types.ts";

/** Tells a pipe from a twin that has the same two ends: one `unpipe` event undoes one of them. */
interface Unpiping {
  hasUnpiped: boolean;
}

/** process.stdout and process.stderr outlive whatever is piped into them. */
export function isStandardOutput(stream: object): boolean {
  const { fd } = stream as { fd?: unknown };
  return (fd === 1 || fd === 2) && stream === stdio.outputFor(fd).stream;
}

/** Some old emitters have no prependListener(). */
export function listenFirst(emitter: EventEmitter, type: string, listener: Listener): void {
  if (typeof emitter.prependListener === "function") emitter.prependListener(type, listener);
  else emitter.on(type, listener);
}

/** A pipe's own listener must not count as having handled the error. */
function rethrowIfUnheard(destination: Writable, error: Error): void {
  if (destination.listenerCount("error") > 0) return;
  const state = destination._writableState ?? destination._readableState;
  if (state && !state.errorEmitted) fail(destination, error);
  else destination.emit("error", error);
}

export function pipe(source: Readable, target: AnyStream, options: { end?: boolean } | undefined): void {
  const destination = target as Writable;
  const state = source._readableState;
  const endsDestination = options?.end !== false && !isStandardOutput(destination);
  let isConnected = true;
  let listensForDrain = false;

  function disconnect(): void {
    source.unpipe(destination);
  }

  const onEnd = endsDestination ? () => destination.end() : disconnect;

  function onData(chunk: unknown): void {
    try {
      if (destination.write(chunk) === false) waitForDrain();
    } catch (error) {
      destination.destroy(error as Error);
    }
  }

  function waitForDrain(): void {
    // The write may itself have undone the pipe.
    if (isConnected) {
      if (state.pipes.includes(destination)) {
        state.multiAwaitDrain &&= state.pipes.length > 1;
        state.awaitDrainWriters ??= new Set();
        state.awaitDrainWriters.add(destination);
      }
      source.pause();
    }
    if (!listensForDrain) destination.on("drain", onDrain);
    listensForDrain = true;
  }

  function onDrain(): void {
    state.awaitDrainWriters?.delete(destination);
    if (!state.awaitDrainWriters?.size && state.dataListening) source.resume();
  }

  function onError(error: Error): void {
    disconnect();
    destination.removeListener("error", onError);
    rethrowIfUnheard(destination, error);
  }

  function onClose(): void {
    destination.removeListener("finish", onFinish);
    disconnect();
  }

  function onFinish(): void {
    destination.removeListener("close", onClose);
    disconnect();
  }

  function onUnpipe(from: Readable, unpiping?: Unpiping): void {
    if (from !== source || unpiping?.hasUnpiped !== false) return;
    unpiping.hasUnpiped = true;
    destination.removeListener("close", onClose);
    destination.removeListener("finish", onFinish);
    destination.removeListener("drain", onDrain);
    destination.removeListener("error", onError);
    destination.removeListener("unpipe", onUnpipe);
    source.removeListener("end", onEnd);
    source.removeListener("data", onData);
    isConnected = false;
    // The other destinations must not wait for a `drain` that nothing listens for.
    if (listensForDrain && (state.multiAwaitDrain || state.awaitDrainWriters?.size)) onDrain();
  }

  state.multiAwaitDrain ||= state.pipes.length > 0;
  state.pipes.push(destination);
  if (state.endEmitted) nextTick(onEnd);
  else source.once("end", onEnd);
  destination.on("unpipe", onUnpipe);
  source.on("data", onData);
  listenFirst(destination, "error", onError);
  destination.once("close", onClose);
  destination.once("finish", onFinish);
  destination.emit("pipe", source);
  if (destination.writableNeedDrain === true) waitForDrain();
  else if (!state.flowing) source.resume();
}

export function unpipe(source: Readable, destination: EventEmitter | undefined): void {
  const state = source._readableState;
  const index = destination ? state.pipes.indexOf(destination) : 0;
  if (index === -1 || state.pipes.length === 0) return;
  const removed = state.pipes.splice(index, destination ? 1 : state.pipes.length);
  if (state.pipes.length === 0) source.pause();
  for (const each of removed) each.emit("unpipe", source, { hasUnpiped: false } satisfies Unpiping);
}
