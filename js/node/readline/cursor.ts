// The escape sequences that move a terminal's cursor and erase its text, and the functions that write them.
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { validateFunction } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";

export type Done = (error?: Error | null) => void;
export interface Sink {
  write(text: string, done?: Done): boolean;
}
type MaybeSink = Sink | null | undefined;

const CONTROL = "\x1b[";

function movement(distance: number, backwards: string, forwards: string): string {
  if (distance < 0) return `${CONTROL}${-distance}${backwards}`;
  return distance > 0 ? `${CONTROL}${distance}${forwards}` : "";
}

export const sequences = {
  cursorTo: (x: number, y: unknown) => CONTROL + (typeof y === "number" ? `${y + 1};${x + 1}H` : `${x + 1}G`),
  moveCursor: (dx: number, dy: number) => movement(dx, "D", "C") + movement(dy, "A", "B"),
  clearLine: (direction: number) => `${CONTROL}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: `${CONTROL}0J`,
};

function checkCallback(done: unknown): void {
  if (done !== undefined) validateFunction(done, "callback");
}

/** With no stream or no text, the callback is still called. */
function send(stream: MaybeSink, text: string | undefined, done: Done | undefined): boolean {
  checkCallback(done);
  if (stream && text !== undefined) return stream.write(text, done);
  if (done) nextTick(done, null);
  return true;
}

export function cursorTo(stream: MaybeSink, x: number, y?: number | Done, done?: Done): boolean {
  checkCallback(done);
  if (typeof y === "function") return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidArgValue("x", x);
  if (Number.isNaN(y)) throw invalidArgValue("y", y);
  if (stream && typeof x !== "number" && typeof y === "number") {
    throw codedError(TypeError, "ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column");
  }
  return send(stream, typeof x === "number" ? sequences.cursorTo(x, y) : undefined, done);
}

export function moveCursor(stream: MaybeSink, dx: number, dy: number, done?: Done): boolean {
  return send(stream, dx || dy ? sequences.moveCursor(dx, dy) : undefined, done);
}

export function clearLine(stream: MaybeSink, direction: number, done?: Done): boolean {
  return send(stream, sequences.clearLine(direction), done);
}

export function clearScreenDown(stream: MaybeSink, done?: Done): boolean {
  return send(stream, sequences.clearScreenDown, done);
}
