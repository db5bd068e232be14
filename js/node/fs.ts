// node:fs. fs/tasks.ts says how each operation comes to have a sync form and a callback form.
import { defineHidden, defineLazy, defineLazyGetter } from "../core/internal/primordials.ts";
import { validateFunction, validateObject, validateString } from "../core/internal/validate.ts";
import defer * as warnings from "../core/process/warnings.ts";
import defer * as blobs from "../web/blob.ts";
import { type Options, type Path, pathText, toDescriptor, toPath, toSeconds } from "./fs/arguments.ts";
import { constants } from "./fs/constants.ts";
import * as contents from "./fs/contents.ts";
import defer * as copying from "./fs/copy.ts";
import defer * as dirs from "./fs/dir.ts";
import { Dirent } from "./fs/dirent.ts";
import { codeOf } from "./fs/errors.ts";
import * as folders from "./fs/folders.ts";
import defer * as globs from "./fs/glob.ts";
import * as metadata from "./fs/metadata.ts";
import defer * as promises from "./fs/promises.ts";
import { Stats } from "./fs/stats.ts";
import defer * as streams from "./fs/streams.ts";
import { call, callbackForm, named, type Operation, runLater, runNow, syncForm, takeCallback } from "./fs/tasks.ts";
import defer * as utf8 from "./fs/utf8-stream.ts";
import defer * as polling from "./fs/watch-file.ts";
import defer * as watchers from "./fs/watch.ts";
import defer * as paths from "./path.ts";
import { RESULT_NAMES } from "./util/promisify.ts";

type AnyOperation = Operation<never[], unknown>;

/** Each with how many arguments it must have, and how many it may have, before its callback. */
const OPERATIONS: Record<string, [AnyOperation, required: number, most: number]> = {
  access: [metadata.access, 1, 2],
  appendFile: [contents.appendFile, 2, 3],
  chmod: [metadata.chmod, 2, 2],
  chown: [metadata.chown, 3, 3],
  close: [contents.close, 1, 1],
  copyFile: [contents.copyFile, 2, 3],
  cp: [(from, to, options) => copying.cp(from, to, options, false), 2, 3],
  fchmod: [metadata.fchmod, 2, 2],
  fchown: [metadata.fchown, 3, 3],
  fdatasync: [contents.fdatasync, 1, 1],
  fstat: [metadata.fstat, 1, 2],
  fsync: [contents.fsync, 1, 1],
  ftruncate: [contents.ftruncate, 1, 2],
  futimes: [metadata.futimes, 3, 3],
  glob: [(patterns, options) => globs.glob(patterns, options), 1, 2],
  lchown: [metadata.lchown, 3, 3],
  link: [folders.link, 2, 2],
  lstat: [metadata.lstat, 1, 2],
  lutimes: [metadata.lutimes, 3, 3],
  mkdir: [folders.mkdir, 1, 2],
  mkdtemp: [folders.mkdtemp, 1, 2],
  open: [contents.open, 1, 3],
  opendir: [(path, options) => dirs.opendir(path, options), 1, 2],
  read: [contents.read, 1, 5],
  readdir: [folders.readdir, 1, 2],
  readFile: [contents.readFile, 1, 2],
  readlink: [metadata.readlink, 1, 2],
  readv: [contents.readv, 2, 3],
  realpath: [metadata.realpath, 1, 2],
  rename: [folders.rename, 2, 2],
  rm: [folders.rm, 1, 2],
  rmdir: [folders.rmdir, 1, 2],
  stat: [metadata.stat, 1, 2],
  statfs: [metadata.statfs, 1, 2],
  symlink: [folders.symlink, 2, 3],
  truncate: [contents.truncate, 1, 2],
  unlink: [folders.unlink, 1, 1],
  utimes: [metadata.utimes, 3, 3],
  write: [contents.write, 2, 5],
  writeFile: [contents.writeFile, 2, 3],
  writev: [contents.writev, 2, 3],
};

/** Where Node's sync form is not quite the same operation. */
const SYNC_OPERATIONS: Record<string, AnyOperation | undefined> = {
  cp: (from, to, options) => copying.cp(from, to, options, true),
  glob: (patterns, options) => globs.globSync(patterns, options),
  lstat: metadata.lstatSync,
  rm: folders.rmSync,
};

const fs: Record<string, unknown> = {};
for (const [name, [operation, required, most]] of Object.entries(OPERATIONS)) {
  fs[name] = named(callbackForm(operation, required), name, most + 1);
  fs[`${name}Sync`] = named(syncForm(SYNC_OPERATIONS[name] ?? operation), `${name}Sync`, most);
}
Object.assign(fs.realpath as object, { native: callbackForm(metadata.realpathNative, 1) });
Object.assign(fs.realpathSync as object, { native: syncForm(metadata.realpathNative) });

/** The callback of one of these gets a count, even with an error, and then the memory that was given. */
function defineTransfer(name: string, resultNames: string[], arrange = (args: unknown[]) => args): void {
  const [operation, required, most] = OPERATIONS[name];
  function transfer(fd: unknown, ...given: unknown[]): void {
    toDescriptor(fd);
    const callback = takeCallback(given, required - 1);
    const args = arrange(given);
    runLater(Reflect.apply(operation, undefined, [fd, ...args]), false, (failed, outcome) => {
      callback(failed ? (outcome as Error) : null, failed ? 0 : outcome, args[0]);
    });
  }
  defineHidden(transfer, RESULT_NAMES, resultNames);
  fs[name] = named(transfer, name, most + 1);
}
defineTransfer("read", ["bytesRead", "buffer"], contents.withReadBuffer);
defineTransfer("readv", ["bytesRead", "buffers"]);
defineTransfer("write", ["bytesWritten", "buffer"]);
defineTransfer("writev", ["bytesWritten", "buffer"]);

/** For ReadStream, which has a quicker way unless a script has replaced this. */
export const ownRead = fs.read;

const closeWithCallback = callbackForm(contents.close, 1);

function throwIfFailed(error: unknown): void {
  if (error) throw error;
}

function close(fd: unknown, callback: unknown = throwIfFailed): void {
  closeWithCallback(fd, callback);
}

let hasWarnedOfBadPath = false;

function existsSync(given: unknown): boolean {
  let path: Path;
  try {
    path = toPath(given);
  } catch (error) {
    if (!hasWarnedOfBadPath && codeOf(error) === "ERR_INVALID_ARG_TYPE") {
      hasWarnedOfBadPath = true;
      const warning = "Passing invalid argument types to fs.existsSync is deprecated";
      warnings.issueWarning(warning, "DeprecationWarning", "DEP0187");
    }
    return false;
  }
  return runNow(metadata.exists(path));
}

function exists(given: unknown, callback: (exists: boolean) => void): void {
  validateFunction(callback, "cb");
  let path: Path;
  try {
    path = toPath(given);
  } catch {
    callback(false);
    return;
  }
  runLater(metadata.exists(path), false, (failed, found) => callback(!failed && found === true));
}
defineHidden(exists, Symbol.for("nodejs.util.promisify.custom"), (path: unknown) => {
  return new Promise((resolve) => exists(path, resolve));
});

function mkdtempDisposableSync(prefix: unknown, options?: unknown): object {
  const path = runNow(folders.mkdtemp(prefix, options));
  const absolute = paths.default.resolve(pathText(path));
  const remove = syncForm(() => call("removeTree", [absolute]));
  return { path, remove, [Symbol.dispose]: remove };
}

/** A blob here is memory, so the file is read at once. */
function openAsBlobSync(given: unknown, options: unknown = {}): blobs.Blob {
  validateObject(options, "options");
  const type = (options as Options).type || "";
  validateString(type, "options.type");
  const path = toPath(given);
  runNow(metadata.statusOf(path, true));
  return new blobs.Blob([runNow(contents.readFile(path))], { type });
}

Object.assign(fs, {
  close: named(close, "close", 1),
  exists: named(exists, "exists", 2),
  existsSync,
  // Linux has no modes for links.
  lchmod: undefined,
  lchmodSync: undefined,
  mkdtempDisposableSync,
  openAsBlob: (path: unknown, options?: unknown) => Promise.resolve(openAsBlobSync(path, options)),
  openAsBlobSync,
  createReadStream: (path: unknown, options: unknown) =>
    new (fs.ReadStream as typeof streams.ReadStream)(path, options),
  createWriteStream: (path: unknown, options: unknown) =>
    new (fs.WriteStream as typeof streams.WriteStream)(path, options),
  watch: (path: unknown, options?: unknown, listener?: unknown) => watchers.watch(path, options, listener),
  watchFile: (path: unknown, options?: unknown, listener?: unknown) => polling.watchFile(path, options, listener),
  unwatchFile: (path: unknown, listener?: unknown) => polling.unwatchFile(path, listener),
  Dirent,
  Stats,
  _toUnixTimestamp: toSeconds,
  constants,
});

const LAZY_MEMBERS = {
  Dir: () => dirs.Dir,
  ReadStream: () => streams.ReadStream,
  WriteStream: () => streams.WriteStream,
  FileReadStream: () => streams.ReadStream,
  FileWriteStream: () => streams.WriteStream,
  Utf8Stream: () => utf8.Utf8Stream,
};
for (const [name, make] of Object.entries(LAZY_MEMBERS)) defineLazy(fs, name, make, true);
defineLazyGetter(fs, "promises", () => promises.default);

export default fs;
