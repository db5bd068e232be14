// The operations that read and set what the system knows about a file.
import { validateAbortSignal, validateInteger, validateObject } from "../../core/internal/validate.ts";
import defer * as paths from "../path.ts";
import {
  type Encoded,
  encodeName,
  MAX_UINT32,
  namesAreText,
  type Options,
  type Path,
  pathText,
  toDescriptor,
  toMode,
  toOptions,
  toPath,
  toSeconds,
  toThreeBits,
} from "./arguments.ts";
import { codeOf, pathError } from "./errors.ts";
import { type AnyStats, StatFs, Stats, statsFrom } from "./stats.ts";
import { call, type Step, type Steps, type Task } from "./tasks.ts";

const NO_OPTIONS: Options = Object.create(null);

function toStatOptions(given: unknown): Options {
  if (typeof given !== "object" || given === null) return NO_OPTIONS;
  validateAbortSignal((given as Options).signal, "options.signal");
  return given as Options;
}

/** Only the promise forms refuse options that are no object. */
export function withStrictOptions<Result>(operation: (file: unknown, options: unknown) => Task<Result>) {
  return (file: unknown, options: unknown = {}): Task<Result> => {
    validateObject(options, "options");
    return operation(file, options);
  };
}

function statPath(path: unknown, given: unknown, follow: boolean): Task<AnyStats | undefined> {
  const { bigint, signal, throwIfNoEntry } = toStatOptions(given);
  const finish = (figures: Float64Array | undefined) => figures && statsFrom(figures, bigint);
  return call("stat", [toPath(path), follow, throwIfNoEntry !== false], finish).abortedBy(signal);
}

export function stat(path: unknown, options?: unknown): Task<AnyStats | undefined> {
  return statPath(path, options, true);
}

export function lstatSync(path: unknown, options?: unknown): Task<AnyStats | undefined> {
  return statPath(path, options, false);
}

/** Only the sync form has `throwIfNoEntry`. */
export function lstat(path: unknown, options?: unknown): Task<AnyStats | undefined> {
  const { bigint, signal } = toStatOptions(options);
  return statPath(path, { bigint, signal }, false);
}

export function fstat(fd: unknown, options?: unknown): Task<AnyStats> {
  const { bigint, signal } = toStatOptions(options);
  return call("fstat", [toDescriptor(fd)], (figures) => statsFrom(figures, bigint)).abortedBy(signal);
}

export function statfs(path: unknown, options?: unknown): Task<StatFs> {
  const { bigint } = toStatOptions(options);
  return call("statfs", [toPath(path)], (figures) => new StatFs(figures, bigint));
}

/** For other operations: the status of a file that must be there. */
export function statusOf(path: Path, follow: boolean): Step<Stats> {
  return call("stat", [path, follow, true], (figures) => new Stats(figures));
}

export function statusIfThere(path: Path, follow: boolean): Step<Stats | undefined> {
  return call("stat", [path, follow, false], (figures) => figures && new Stats(figures));
}

/** Undefined if there is any reason why not, as for a dangling link, or one that leads out of the granted folders. */
export function* statusIfKnown(path: Path, follow: boolean): Steps<Stats | undefined> {
  try {
    return yield* statusIfThere(path, follow);
  } catch {
    return undefined;
  }
}

export function access(given: unknown, mode?: unknown): Task<void> {
  const path = toPath(given);
  return call("access", [path, toThreeBits(mode)], (status) => {
    if (status < 0) throw pathError(status, "access", pathText(path));
  });
}

export function exists(path: Path): Task<boolean> {
  return call("access", [path, 0], (status) => status === 0);
}

export function readlink(path: unknown, options?: unknown): Task<Encoded> {
  const { encoding } = toOptions(options);
  return call("readlink", [toPath(path), namesAreText(encoding)], (target) => encodeName(target, encoding));
}

/** The system's realpath(), which fs.realpath.native and fs/promises use. */
export function realpathNative(path: unknown, options?: unknown): Task<Encoded> {
  const { encoding } = toOptions(options);
  return call("realpath", [toPath(path), namesAreText(encoding)], (real) => encodeName(real, encoding));
}

/** Goes a name at a time, as Node's own always does. That decides which call and path an error names. */
function* resolveByNames(path: string): Steps<string> {
  const { dirname, resolve } = paths.default;
  const names = path.split("/");
  for (let count = 2; count <= names.length; count++) {
    const start = names.slice(0, count).join("/");
    try {
      if (!(yield* statusOf(start, false)).isSymbolicLink()) continue;
    } catch (error) {
      // The folders that hold a granted one are closed to the script.
      if (codeOf(error) === "ERR_ACCESS_DENIED" && count < names.length) continue;
      throw error;
    }
    const target = yield* statusOf(start, true);
    const next = resolve(dirname(start), (yield* call("readlink", [start, true])) as string, ...names.slice(count));
    // Such as /dev/stdin, whose last link names no file.
    const isNameless = (target.isFIFO() || target.isSocket()) && (yield* statusIfKnown(next, false)) === undefined;
    return isNameless ? next : yield* resolveByNames(next);
  }
  return path;
}

function* resolveLinks(path: string, encoding: Options["encoding"]): Steps<Encoded> {
  try {
    return encodeName(yield* call("realpath", [path, namesAreText(encoding)]), encoding);
  } catch (error) {
    if (codeOf(error) === "ERR_ACCESS_DENIED") throw error;
    return encodeName(yield* resolveByNames(path), encoding);
  }
}

/** Unlike the system's, it takes ".." out of the path before it follows any link. */
export function realpath(path: unknown, options?: unknown): Task<Encoded> {
  const { encoding } = toOptions(options);
  const isPath = typeof path === "object" && path !== null && ("href" in path || ArrayBuffer.isView(path));
  return resolveLinks(paths.default.resolve(pathText(toPath(isPath ? path : `${path}`))), encoding);
}

export function chmod(path: unknown, mode: unknown): Task<void> {
  return call("chmod", [toPath(path), toMode(mode)]);
}

export function fchmod(fd: unknown, mode: unknown): Task<void> {
  const bits = toMode(mode);
  return call("fchmod", [toDescriptor(fd), bits]);
}

function toOwner(uid: unknown, gid: unknown): [number, number] {
  validateInteger(uid, "uid", -1, MAX_UINT32);
  validateInteger(gid, "gid", -1, MAX_UINT32);
  return [uid, gid];
}

export function chown(path: unknown, uid: unknown, gid: unknown): Task<void> {
  return call("chown", [toPath(path), ...toOwner(uid, gid), true]);
}

export function lchown(path: unknown, uid: unknown, gid: unknown): Task<void> {
  return call("chown", [toPath(path), ...toOwner(uid, gid), false]);
}

export function fchown(fd: unknown, uid: unknown, gid: unknown): Task<void> {
  const owner = toOwner(uid, gid);
  return call("fchown", [toDescriptor(fd), ...owner]);
}

export function utimes(path: unknown, accessed: unknown, modified: unknown): Task<void> {
  return call("utimes", [toPath(path), toSeconds(accessed), toSeconds(modified), true]);
}

export function lutimes(path: unknown, accessed: unknown, modified: unknown): Task<void> {
  return call("utimes", [toPath(path), toSeconds(accessed), toSeconds(modified), false]);
}

export function futimes(fd: unknown, accessed: unknown, modified: unknown): Task<void> {
  const times = [toSeconds(accessed, "atime"), toSeconds(modified, "mtime")] as const;
  return call("futimes", [toDescriptor(fd), ...times]);
}
