// Where console lines go. Its native half is src/bindings/console.cpp.

const processModule = builtin("node/process");
const stdio = builtin("node/process/stdio");

export type Level = "debug" | "log" | "info" | "warn" | "error";

/** Each write returns 0, or the negative errno that stopped it. */
interface OutputBinding {
  print(level: number, text: string): number;
  write(fd: number, data: string | Uint8Array): number;
  hasHandler(): boolean;
  isTerminal(fd: number): boolean;
  isFile(fd: number): boolean;
  windowSize(fd: number): [columns: number, rows: number];
}

export const native = nativeBinding<OutputBinding>("output");

/** In the order of tickloop::LogLevel. */
const LEVEL_NUMBERS: Record<Level, number> = { debug: 0, log: 1, info: 2, warn: 3, error: 4 };

/** process.stdout and process.stderr by descriptor, once a script has asked for them and so may have wrapped `write`. */
export const streams: Record<number, object | undefined> = { 1: undefined, 2: undefined };

function descriptorFor(level: Level): number {
  return level === "warn" || level === "error" ? 2 : 1;
}

export function printLine(level: Level, text: string): void {
  const fd = descriptorFor(level);
  if (streams[fd] === undefined || native.hasHandler()) {
    const status = native.print(LEVEL_NUMBERS[level], text);
    if (status < 0) stdio.outputFor(fd).failForConsole(status);
  } else {
    stdio.outputFor(fd).writeForConsole(`${text}\n`);
  }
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
