// node:tty. Its classes stand for the standard streams, which are the only terminals that a script can have.
import { codedError } from "../core/internal/errors.ts";
import { defineLazy } from "../core/internal/primordials.ts";
import { native } from "../core/process/output.ts";
import defer * as absent from "./absent/exports.ts";
import defer * as terminal from "./process/terminal.ts";
import defer * as process from "./process.ts";

const STREAM_NAMES = ["stdin", "stdout", "stderr"];

function isatty(fd: unknown): boolean {
  return Number.isInteger(fd) && (fd as number) >= 0 && (fd as number) < 2 ** 31 && native.isTerminal(fd as number);
}

/** The standard stream with that descriptor, if it is a terminal. */
function terminalAt(fd: number): object | undefined {
  return isatty(fd) ? Reflect.get(process.default, STREAM_NAMES[fd]) : undefined;
}

function streamClass(name: string, descriptors: number[], members: object): unknown {
  function Stream(fd: number): object {
    if (fd >> 0 !== fd || fd < 0) {
      throw codedError(RangeError, "ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
    }
    const stream = descriptors.includes(fd) ? terminalAt(fd) : undefined;
    if (stream === undefined) throw absent.unavailable(`tty.${name} for anything but a standard stream on a terminal`);
    return stream;
  }
  Object.assign(Stream.prototype, members);
  const isInstance = (value: unknown) => value !== undefined && descriptors.some((fd) => terminalAt(fd) === value);
  return Object.defineProperties(Stream, { name: { value: name }, [Symbol.hasInstance]: { value: isInstance } });
}

const tty = { isatty };
defineLazy(tty, "ReadStream", () => streamClass("ReadStream", [0], {}), true);
defineLazy(tty, "WriteStream", () => streamClass("WriteStream", [1, 2], terminal.methods), true);

export default tty;
