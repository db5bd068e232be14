// Where console lines go. Its native half is src/bindings/console.cpp.
import defer * as processModule from "../node/process.ts";

export type Level = "debug" | "log" | "info" | "warn" | "error";

/** Each write returns the code of the error that stopped it, if one did. */
interface OutputBinding {
  print(level: number, text: string): string | undefined;
  write(fd: number, data: string | Uint8Array): string | undefined;
  hasHandler(): boolean;
  isTerminal(fd: number): boolean;
}

export interface OutputStream {
  write(text: string): unknown;
}

export const native = nativeBinding<OutputBinding>("output");

/** In the order of tickloop::LogLevel. */
const LEVEL_NUMBERS: Record<Level, number> = { debug: 0, log: 1, info: 2, warn: 3, error: 4 };

/** process.stdout and process.stderr by descriptor, once a script has asked for them and so may have wrapped `write`. */
export const streams: Record<number, OutputStream | undefined> = { 1: undefined, 2: undefined };

function descriptorFor(level: Level): number {
  return level === "warn" || level === "error" ? 2 : 1;
}

/** As in Node, the console ignores a failure to write. */
export function printLine(level: Level, text: string): void {
  const stream = streams[descriptorFor(level)];
  if (stream === undefined || native.hasHandler()) native.print(LEVEL_NUMBERS[level], text);
  else stream.write(`${text}\n`);
}

const colourByDescriptor: Record<number, boolean | undefined> = { 1: undefined, 2: undefined };

function terminalWantsColour(): boolean {
  const { NO_COLOR, TERM } = processModule.default.env;
  return !NO_COLOR && TERM !== "dumb";
}

export function usesColour(level: Level): boolean {
  const fd = descriptorFor(level);
  colourByDescriptor[fd] ??= native.isTerminal(fd) && terminalWantsColour();
  return colourByDescriptor[fd];
}
