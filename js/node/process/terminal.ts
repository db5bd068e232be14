// What process.stdout and process.stderr have besides when they write to a terminal.
import type { Done } from "../stream/classes.ts";
import { validateInteger } from "../../core/internal/validate.ts";
import process from "../process.ts";
import { native } from "../../core/process/output.ts";
import type { OutputStream } from "./output-stream.ts";

type Environment = Record<string, string | undefined>;

const CONTROL = "\x1b[";
const FORCED_DEPTHS: Record<string, number | undefined> = { "": 4, true: 4, 1: 4, 2: 8, 3: 24 };

/** In bits. */
function getColorDepth({ FORCE_COLOR, NO_COLOR, COLORTERM, TERM = "" }: Environment = process.env): number {
  if (FORCE_COLOR !== undefined) return FORCED_DEPTHS[FORCE_COLOR] ?? 1;
  if (NO_COLOR || TERM === "dumb") return 1;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  return TERM.includes("256") ? 8 : 4;
}

function hasColors(count: number | Environment = 16, environment?: Environment): boolean {
  if (typeof count === "object") return hasColors(16, count);
  validateInteger(count, "count", 2);
  return count <= 2 ** getColorDepth(environment);
}

function movement(distance: number, backwards: string, forwards: string): string {
  if (!distance) return "";
  return `${CONTROL}${Math.abs(distance)}${distance < 0 ? backwards : forwards}`;
}

const methods = {
  isTTY: true,
  getColorDepth,
  hasColors,

  getWindowSize(this: OutputStream): number[] {
    return native.windowSize(this.fd);
  },

  clearLine(this: OutputStream, direction: number, done?: Done): boolean {
    return this.write(`${CONTROL}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, done);
  },

  clearScreenDown(this: OutputStream, done?: Done): boolean {
    return this.write(`${CONTROL}0J`, done);
  },

  cursorTo(this: OutputStream, x: number, y?: number | Done, done?: Done): boolean {
    if (typeof y === "number") return this.write(`${CONTROL}${y + 1};${x + 1}H`, done);
    return this.write(`${CONTROL}${x + 1}G`, y ?? done);
  },

  moveCursor(this: OutputStream, dx: number, dy: number, done?: Done): boolean {
    return this.write(movement(dx, "D", "C") + movement(dy, "A", "B"), done);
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
