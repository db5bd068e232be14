// Where console lines go.
import * as native from "native:output";

const processModule = builtin("node/process");
const stdio = builtin("node/process/stdio");

export type Level = "debug" | "log" | "info" | "warn" | "error";

export { native };

/** process.stdout and process.stderr by descriptor, once a script has asked for them and so may have wrapped `write`. */
export const streams: Record<number, object | undefined> = { 1: undefined, 2: undefined };

function descriptorFor(level: Level): number {
  return level === "warn" || level === "error" ? 2 : 1;
}

export function printLine(level: Level, text: string): void {
  const fd = descriptorFor(level);
  if (streams[fd] === undefined || native.hasHandler()) {
    const status = native.print(level, text);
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
