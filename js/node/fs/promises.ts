// node:fs/promises.
import defer * as paths from "../path.ts";
import { pathText, toPath } from "./arguments.ts";
import { constants } from "./constants.ts";
import * as contents from "./contents.ts";
import defer * as copying from "./copy.ts";
import defer * as dirs from "./dir.ts";
import defer * as streamErrors from "../stream/errors.ts";
import { FileHandle, isIterableData } from "./file-handle.ts";
import * as folders from "./folders.ts";
import defer * as globs from "./glob.ts";
import * as metadata from "./metadata.ts";
import { call, named, promiseForm, runAsPromise } from "./tasks.ts";
import defer * as changes from "./watch-iterator.ts";

async function open(path: unknown, flags?: unknown, mode?: unknown): Promise<FileHandle> {
  return new FileHandle(await runAsPromise(() => contents.open(path, flags, mode)));
}

/** Here a number is no descriptor, but a wrong path. */
function refusingDescriptor(file: unknown): unknown {
  return typeof file === "number" ? toPath(file) : file;
}

function readFile(file: unknown, options?: unknown): Promise<unknown> {
  if (file instanceof FileHandle) return file.readFile(options);
  return runAsPromise(() => contents.readFile(refusingDescriptor(file), options));
}

async function writeIterable(path: unknown, data: unknown, given: unknown, usualFlag: string): Promise<void> {
  const options = contents.toWriteOptions(given, usualFlag);
  if (options.signal?.aborted) throw streamErrors.abortedBy(options.signal);
  const handle = await open(path, options.flag, options.mode);
  try {
    await handle.writeFile(data, options);
  } finally {
    await handle.close();
  }
}

function wholeFileWriter(operation: typeof contents.writeFile, usualFlag: string) {
  return (file: unknown, data: unknown, options?: unknown): Promise<void> => {
    if (file instanceof FileHandle) return file.writeFile(data, options);
    if (isIterableData(data)) return writeIterable(file, data, options, usualFlag);
    return runAsPromise(() => operation(refusingDescriptor(file), data, options));
  };
}

async function mkdtempDisposable(prefix: unknown, options?: unknown): Promise<object> {
  const start = paths.default.resolve();
  const path = await runAsPromise(() => folders.mkdtemp(prefix, options));
  const remove = promiseForm(() => call("removeTree", [paths.default.resolve(start, pathText(path))]));
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

const promises = {
  access: promiseForm(metadata.access),
  copyFile: promiseForm(contents.copyFile),
  cp: promiseForm((from: unknown, to: unknown, options?: unknown) => copying.cp(from, to, options, false)),
  open,
  opendir: promiseForm((path: unknown, options?: unknown) => dirs.opendir(path, options)),
  rename: promiseForm(folders.rename),
  truncate: promiseForm(contents.truncate),
  rm: promiseForm(folders.rm),
  rmdir: promiseForm(folders.rmdir),
  mkdir: promiseForm(folders.mkdir),
  readdir: promiseForm(folders.readdir),
  readlink: promiseForm((path: unknown, options?: unknown) => metadata.readlink(toPath(path, "oldPath"), options)),
  symlink: promiseForm(folders.symlink),
  lstat: promiseForm(metadata.withStrictOptions(metadata.lstat)),
  stat: promiseForm(metadata.withStrictOptions(metadata.stat)),
  statfs: promiseForm(metadata.statfs),
  link: promiseForm(folders.link),
  unlink: promiseForm(folders.unlink),
  chmod: promiseForm(metadata.chmod),
  lchmod: promiseForm(folders.lchmod),
  lchown: promiseForm(metadata.lchown),
  chown: promiseForm(metadata.chown),
  utimes: promiseForm(metadata.utimes),
  lutimes: promiseForm(metadata.lutimes),
  realpath: promiseForm(metadata.realpathNative),
  mkdtemp: promiseForm(folders.mkdtemp),
  mkdtempDisposable,
  writeFile: wholeFileWriter(contents.writeFile, "w"),
  appendFile: wholeFileWriter(contents.appendFile, "a"),
  readFile,
  watch: (path: unknown, options?: unknown) => changes.iterateChanges(path, options),
  glob: (patterns: unknown, options?: unknown) => globs.iterateMatches(patterns, options),
};
for (const [name, form] of Object.entries(promises)) named(form, name, form.length);

export default { ...promises, constants };
