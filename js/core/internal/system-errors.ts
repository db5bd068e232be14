// Errors from the system, in Node's shapes. A status is one of libuv's: a negative errno.
import { errorName, errorText } from "native:system_errors";
import { codedError } from "./errors.ts";
import { defineHidden } from "./primordials.ts";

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

interface FailureInfo {
  errno: number;
  code: string;
  message: string;
  syscall: string;
  path?: string;
}

/** Node's other form, a SystemError: `code` is Node's own, and the system's is in `info`. */
export function detailedSystemError(code: string, summary: string, info: FailureInfo): Error {
  const { errno, syscall, path } = info;
  const message = `${summary}: ${syscall} returned ${info.code} (${info.message})${path === undefined ? "" : ` ${path}`}`;
  const error = codedError(Error, code, message);
  defineHidden(error, "name", "SystemError");
  return Object.assign(error, { info, errno, syscall }, path === undefined ? {} : { path });
}

export function failedSystemCall(
  status: number,
  syscall: string,
  code = "ERR_SYSTEM_ERROR",
  summary = "A system error occurred",
): Error {
  return detailedSystemError(code, summary, {
    errno: status,
    code: errorName(status),
    message: errorText(status),
    syscall,
  });
}
