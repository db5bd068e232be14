// Errors from the system, in Node's shapes. A status is one of libuv's: a negative errno.
import { errorName, errorText } from "native:system_errors";

export type SystemError = Error & { errno: number; code: string; syscall: string };

export { errorName, errorText };

/** The message is as in "write EPIPE", unless one is given. */
export function systemError(status: number, syscall: string, message?: string): SystemError {
  const code = errorName(status);
  return Object.assign(new Error(message ?? `${syscall} ${code}`), { errno: status, code, syscall });
}

/** The wording that Node uses when the descriptor is a file's. */
export function fileError(status: number, syscall: string): SystemError {
  return systemError(status, syscall, `${errorName(status)}: ${errorText(status)}, ${syscall}`);
}
