// The operations that list folders, and add and remove their entries.
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { errorText } from "../../core/internal/system-errors.ts";
import { validateBoolean, validateInteger, validateObject } from "../../core/internal/validate.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import { setTimeout } from "../../core/timers/timeout.ts";
import {
  booleanOption,
  type Encoded,
  encodeName,
  MAX_INT32,
  MAX_UINT32,
  namesAreText,
  type Options,
  type Path,
  pathText,
  toMode,
  toOptions,
  toPath,
} from "./arguments.ts";
import { constants } from "./constants.ts";
import { appendName, type Dirent, direntOf, joinPaths, type Listed, parseListing } from "./dirent.ts";
import { codeOf, ERRNO, type FileError, refusal } from "./errors.ts";
import { statusIfKnown, statusIfThere, statusOf } from "./metadata.ts";
import { call, type Step, type Steps, step, type Task } from "./tasks.ts";

const WORTH_RETRYING = ["EBUSY", "EMFILE", "ENFILE", "ENOTEMPTY", "EPERM"];

export function list(folder: Path, asText = true): Step<Listed[]> {
  return call("list", [folder, asText], parseListing);
}

function pathInside(folder: Path, name: Path): Path {
  if (typeof name === "string") return appendName(folder as string, name);
  return folder === "." ? name : joinPaths(folder, name);
}

/** Each folder's entries come after all those of the level above. Links to folders are followed. */
function* listTree(root: Path, { encoding, withFileTypes }: Options): Steps<(Encoded | Dirent)[]> {
  const found: (Encoded | Dirent)[] = [];
  const folders: { path: Path; inside: Path }[] = [{ path: root, inside: "." }];
  for (const folder of folders) {
    for (const entry of yield* list(folder.path, namesAreText(encoding))) {
      const inside = pathInside(folder.inside, entry.name);
      found.push(withFileTypes ? direntOf(entry, folder.path, encoding) : encodeName(inside, encoding));
      const isLink = entry.type === constants.UV_DIRENT_LINK;
      if (!isLink && entry.type !== constants.UV_DIRENT_DIR) continue;
      const path = joinPaths(root, inside);
      if (!isLink || (yield* statusIfKnown(path, true))?.isDirectory()) folders.push({ path, inside });
    }
  }
  return found;
}

export function readdir(given: unknown, givenOptions?: unknown): Task<(Encoded | Dirent)[]> {
  const { encoding, withFileTypes, recursive } = toOptions(givenOptions);
  const path = toPath(given);
  validateBoolean(recursive ?? false, "options.recursive");
  if (recursive) return listTree(path, { encoding, withFileTypes });
  return call("list", [path, namesAreText(encoding)], (listing) =>
    parseListing(listing).map((entry) =>
      withFileTypes ? direntOf(entry, path, encoding) : encodeName(entry.name, encoding),
    ),
  );
}

export function mkdir(given: unknown, givenOptions?: unknown): Task<string | undefined> {
  const isMode = typeof givenOptions === "number" || typeof givenOptions === "string";
  const options = (isMode ? { mode: givenOptions } : givenOptions || {}) as Options;
  const recursive = booleanOption(options, "recursive", false);
  const mode = toMode(options.mode, isMode ? "mode" : "options.mode", 0o777);
  const path = toPath(given);
  if (!recursive) return call("mkdir", [path, mode]);
  return call("mkdirs", [path, mode], (first) => (first as string) || undefined).amending((failure, isSync) => {
    if (isSync) failure.path = pathText(path);
    // A dangling link is in the way.
    else if (failure.status === -ERRNO.ENOENT && failure.path !== pathText(path)) failure.status = -ERRNO.ENOTDIR;
  });
}

let hasWarnedOfTemplate = false;

export function mkdtemp(given: unknown, options?: unknown): Task<Encoded> {
  const { encoding } = toOptions(options);
  const prefix = toPath(given, "prefix");
  if (!hasWarnedOfTemplate && pathText(prefix).endsWith("X")) {
    hasWarnedOfTemplate = true;
    warnings.issueWarning(
      "mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html",
    );
  }
  return call("mkdtemp", [prefix, namesAreText(encoding)], (path) => encodeName(path, encoding));
}

export function rename(from: unknown, to: unknown): Task<void> {
  return call("rename", [toPath(from, "oldPath"), toPath(to, "newPath")]);
}

export function link(existing: unknown, name: unknown): Task<void> {
  return call("link", [toPath(existing, "existingPath"), toPath(name, "newPath")]);
}

/** The type matters only on Windows. */
export function symlink(target: unknown, path: unknown, type?: unknown): Task<void> {
  if (!["dir", "file", "junction"].includes((type ?? "file") as string)) {
    throw invalidArgValue("type", type, "must be one of: 'dir', 'file', 'junction', null, undefined");
  }
  return call("symlink", [toPath(target, "target"), toPath(path)]);
}

export function unlink(path: unknown): Task<void> {
  return call("unlink", [toPath(path)]);
}

export function rmdir(given: unknown, options?: unknown): Task<void> {
  const path = toPath(given);
  const recursive = (options as Options | undefined)?.recursive;
  if (recursive !== undefined) throw invalidArgValue("options.recursive", recursive, "is no longer supported");
  if (options !== undefined) validateObject(options, "options");
  return call("rmdir", [path]);
}

interface Removal {
  force: boolean;
  recursive: boolean;
  retryDelay: number;
  maxRetries: number;
}

function toRemoval(given: unknown = {}): Removal {
  validateObject(given, "options");
  const { force, recursive, retryDelay, maxRetries }: Options = {
    force: false,
    recursive: false,
    retryDelay: 100,
    maxRetries: 0,
    ...given,
  };
  validateBoolean(force, "options.force");
  validateBoolean(recursive, "options.recursive");
  validateInteger(retryDelay, "options.retryDelay", 0, MAX_INT32);
  validateInteger(maxRetries, "options.maxRetries", 0, MAX_UINT32);
  return { force, recursive, retryDelay, maxRetries };
}

/** The sync form goes straight on, since the script's clock may not move while it runs. */
function pause(delayMs: number): Step<void> {
  return step(
    () => {},
    (_forPromise, settle) => setTimeout(settle, delayMs, false),
  );
}

function* checkRemovable(path: Path, { force, recursive }: Removal): Steps<void> {
  const status = yield* force ? statusIfThere(path, false) : statusOf(path, false);
  if (recursive || !status?.isDirectory()) return;
  const info = { code: "EISDIR", message: "is a directory", path: pathText(path), syscall: "rm" } as const;
  throw refusal("ERR_FS_EISDIR", "Path is a directory", info);
}

function* removeWithRetries(path: Path, { maxRetries, retryDelay }: Removal): Steps<void> {
  for (let retry = 1; ; retry++) {
    try {
      return yield* call("removeTree", [path]);
    } catch (error) {
      if (retry > maxRetries || !WORTH_RETRYING.includes(codeOf(error) as string)) throw error;
    }
    yield* pause(retry * retryDelay);
  }
}

function* remove(path: Path, removal: Removal): Steps<void> {
  yield* checkRemovable(path, removal);
  yield* removeWithRetries(path, removal);
}

export function rm(path: unknown, options?: unknown): Task<void> {
  return remove(toPath(path), toRemoval(options));
}

/** Node's sync form names only the path that it was given, and in other words. */
export function* rmSync(given: unknown, options?: unknown): Steps<void> {
  const removal = toRemoval(options);
  const path = toPath(given);
  if (!removal.force || !removal.recursive) yield* checkRemovable(path, removal);
  try {
    yield* removeWithRetries(path, removal);
  } catch (error) {
    const { errno, code } = error as FileError;
    if (errno === undefined) throw error;
    const text = errorText(errno).replace(/^./, (letter) => letter.toUpperCase());
    const reworded = new Error(`${code}, ${text}: '${pathText(path)}'`);
    throw Object.assign(reworded, { errno: -errno, code, path: pathText(path), syscall: "rm" });
  }
}

export function lchmod(): never {
  throw codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The lchmod() method is not implemented");
}
