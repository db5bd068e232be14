// The errors of file operations, in Node's shapes.
import type { Failure } from "native:files";
import { type CodedError, codedError, quietlyCodedError } from "../../core/internal/errors.ts";
import {
  detailedSystemError,
  errorName,
  errorText,
  type SystemError,
  systemError,
} from "../../core/internal/system-errors.ts";

export type FileError = SystemError & { path?: string; dest?: string };

export const ERRNO = { ENOENT: 2, EEXIST: 17, ENOTDIR: 20, EISDIR: 21, EINVAL: 22, ENOSPC: 28 };

export function isFailure(result: unknown): result is Failure {
  return typeof result === "object" && result !== null && Object.hasOwn(result, "syscall");
}

export function codeOf(error: unknown): unknown {
  return (error as Partial<CodedError> | null | undefined)?.code;
}

/** The members of Options that would have granted it. A descriptor that the script did not open has its own. */
function optionFor(failure: Failure): string {
  if (failure.path === "descriptor 0" && failure.denied === "read") return "has not turned on Options::standard_input";
  if (/^descriptor \d+$/.test(failure.path ?? "")) return "has not turned on Options::inherited_descriptors";
  return `has not put it in Options::${failure.denied === "read" ? "readable" : "writable"}_folders`;
}

function accessDenied(failure: Failure): Error {
  const message = `This script has no access to ${failure.denied} '${failure.path}': its host ${optionFor(failure)}`;
  return Object.assign(quietlyCodedError(Error, "ERR_ACCESS_DENIED", message), {
    permission: failure.denied === "read" ? "FileSystemRead" : "FileSystemWrite",
    resource: failure.path,
  });
}

export function pathError(status: number, syscall: string, path?: string, dest?: string, text?: string): FileError {
  const from = path === undefined ? "" : ` '${path}'`;
  const to = dest === undefined ? "" : ` -> '${dest}'`;
  const message = `${errorName(status)}: ${text ?? errorText(status)}, ${syscall}${from}${to}`;
  const error: FileError = systemError(status, syscall, message);
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

export function errorFor(failure: Failure): Error {
  if (failure.denied !== undefined) return accessDenied(failure);
  if (failure.size === undefined) return pathError(failure.status, failure.syscall, failure.path, failure.dest);
  return codedError(RangeError, "ERR_FS_FILE_TOO_LARGE", `File size (${failure.size}) is greater than 2 GiB`);
}

/** The result of a native call that is made at once. */
export function unlessFailed<Result>(result: Result): Exclude<Result, Failure> {
  if (isFailure(result)) throw errorFor(result);
  return result as Exclude<Result, Failure>;
}

interface Refusal {
  code: keyof typeof ERRNO;
  message: string;
  path: string;
  syscall: string;
}

/** What Node throws when it is Node that refuses, and not the system. */
export function refusal(code: string, summary: string, info: Refusal): Error {
  return detailedSystemError(code, summary, { ...info, errno: ERRNO[info.code] });
}
