// Streams from before there was read(), which only emit `data`: their pipe(), and readable.wrap().
import type { Listener } from "../../core/events/emitter.ts";
import { fail } from "./lifecycle.ts";
import { isStandardOutput, listenFirst } from "./pipe.ts";
import type { AnyStream, Readable } from "./types.ts";

export function pipeEvents(source: AnyStream, destination: AnyStream, options: { end?: boolean } | undefined): void {
  const attached: [AnyStream, string, Listener][] = [];
  let isOver = false;

  function listen(emitter: AnyStream, type: string, listener: Listener): void {
    attached.push([emitter, type, listener]);
    if (type === "error") listenFirst(emitter, type, listener);
    else emitter.on(type, listener);
  }

  function detach(): void {
    for (const [emitter, type, listener] of attached) emitter.removeListener(type, listener);
  }

  function conclude(method: "end" | "destroy"): void {
    if (isOver) return;
    isOver = true;
    destination[method]?.();
  }

  function onError(this: AnyStream, error: unknown): void {
    detach();
    if (this.listenerCount("error") === 0) this.emit("error", error);
  }

  listen(source, "data", (chunk) => {
    if (destination.writable && destination.write?.(chunk) === false) source.pause?.();
  });
  listen(destination, "drain", () => {
    if (source.readable) source.resume?.();
  });
  if (options?.end !== false && !isStandardOutput(destination)) {
    listen(source, "end", () => conclude("end"));
    listen(source, "close", () => conclude("destroy"));
  }
  listen(source, "error", onError);
  listen(destination, "error", onError);
  listen(source, "end", detach);
  listen(source, "close", detach);
  listen(destination, "close", detach);
  destination.emit("pipe", source);
}

export function wrap(stream: Readable, source: AnyStream): Readable {
  let isPaused = false;
  source.on("data", (chunk) => {
    if (stream.push(chunk) || !source.pause) return;
    isPaused = true;
    source.pause();
  });
  source.on("end", () => stream.push(null));
  source.on("error", (error) => fail(stream, error));
  source.on("close", () => stream.destroy());
  source.on("destroy", () => stream.destroy());
  stream._read = () => {
    if (!isPaused || !source.resume) return;
    isPaused = false;
    source.resume();
  };

  // The source's own methods can be called on the wrapper.
  for (const [name, member] of Object.entries(source)) {
    if (typeof member === "function" && Reflect.get(stream, name) === undefined) {
      Reflect.set(stream, name, member.bind(source));
    }
  }
  return stream;
}
