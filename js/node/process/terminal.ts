// What process.stdout and process.stderr have besides when they write to a terminal.
import { native } from "../../core/process/output.ts";
import process from "../process.ts";
import defer * as cursor from "../readline/cursor.ts";
import type { Done } from "../readline/cursor.ts";
import { getColorDepth, hasColors } from "./colours.ts";
import type { OutputStream } from "./output-stream.ts";

export const methods = {
  isTTY: true,
  getColorDepth,
  hasColors,

  getWindowSize(this: OutputStream): number[] {
    return native.windowSize(this.fd);
  },

  clearLine(this: OutputStream, direction: number, done?: Done): boolean {
    return cursor.clearLine(this, direction, done);
  },

  clearScreenDown(this: OutputStream, done?: Done): boolean {
    return cursor.clearScreenDown(this, done);
  },

  cursorTo(this: OutputStream, x: number, y?: number | Done, done?: Done): boolean {
    return cursor.cursorTo(this, x, y, done);
  },

  moveCursor(this: OutputStream, dx: number, dy: number, done?: Done): boolean {
    return cursor.moveCursor(this, dx, dy, done);
  },
};

export function addTerminalMembers(stream: object, fd: number): void {
  Object.assign(stream, methods);
  for (const [index, name] of ["columns", "rows"].entries()) {
    Object.defineProperty(stream, name, {
      get: () => native.windowSize(fd)[index],
      set: (value) => Object.defineProperty(stream, name, { value, writable: true }),
      enumerable: true,
      configurable: true,
    });
  }
}

/** Catches SIGWINCH only while something listens for `resize`. */
export function reportResizing(stream: OutputStream): void {
  const resized = () => stream.emit("resize");
  const isUnheard = (type: unknown) => type === "resize" && stream.listenerCount("resize") === 0;
  stream.on("newListener", (type) => isUnheard(type) && process.on("SIGWINCH", resized));
  stream.on("removeListener", (type) => isUnheard(type) && process.off("SIGWINCH", resized));
}
