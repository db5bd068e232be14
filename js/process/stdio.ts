// process.stdout and process.stderr.
import { EventEmitter } from "../events/emitter.ts";
import { nextTick } from "../loop/ticks.ts";
import { native, type OutputStream, streams } from "./output.ts";

export function openOutput(fd: number): OutputStream {
  function write(data: string | Uint8Array, encodingOrCallback?: unknown, callback = encodingOrCallback): boolean {
    native.write(fd, data);
    if (typeof callback === "function") nextTick(callback);
    return true;
  }
  const stream = Object.assign(new EventEmitter(), { fd, isTTY: native.isTerminal(fd) || undefined, write });
  streams[fd] = stream;
  return stream;
}
