// node:tty
import { isInteger } from "../core/internal/primordials.ts";
import { native } from "../core/process/output.ts";

function isatty(fd: unknown): boolean {
  return isInteger(fd) && (fd as number) >= 0 && (fd as number) < 2 ** 31 && native.isTerminal(fd as number);
}

export default { isatty };
