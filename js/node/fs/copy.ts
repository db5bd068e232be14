// cp(): copies a file, a link or a whole tree.
import { codedError, describeType, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateBoolean, validateFunction, validateInteger, validateObject } from "../../core/internal/validate.ts";
import paths from "../path.ts";
import { type Options, pathText, toPath } from "./arguments.ts";
import { codeOf, type ERRNO, refusal } from "./errors.ts";
import { list } from "./folders.ts";
import { statusIfKnown, statusIfThere, statusOf } from "./metadata.ts";
import { Stats } from "./stats.ts";
import { awaited, call, type Steps, type Task } from "./tasks.ts";

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

type Settings = typeof SWITCHES & {
  mode: number;
  filter?: (from: string, to: string) => unknown;
  isSync: boolean;
};

const REFUSALS = {
  ERR_FS_CP_EINVAL: ["EINVAL", "Invalid src or dest"],
  ERR_FS_CP_DIR_TO_NON_DIR: ["EISDIR", "Cannot overwrite non-directory with directory"],
  ERR_FS_CP_NON_DIR_TO_DIR: ["ENOTDIR", "Cannot overwrite directory with non-directory"],
  ERR_FS_CP_EEXIST: ["EEXIST", "Target already exists"],
  ERR_FS_CP_FIFO_PIPE: ["EINVAL", "Cannot copy a FIFO pipe"],
  ERR_FS_CP_SOCKET: ["EINVAL", "Cannot copy a socket file"],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ["EINVAL", "Cannot overwrite symlink in subdirectory of self"],
  ERR_FS_EISDIR: ["EISDIR", "Path is a directory"],
} satisfies Record<string, [keyof typeof ERRNO, string]>;

function isInside(path: string, folder: string): boolean {
  return paths.join(paths.resolve(path), "/").startsWith(paths.join(paths.resolve(folder), "/"));
}

function isSameFile(one: Stats, other: Stats | undefined): boolean {
  return one.ino === other?.ino && one.dev === other.dev;
}

/** The copying of one entry, and of all that it holds. */
class Copy {
  readonly #from: string;
  readonly #to: string;
  readonly #settings: Settings;

  constructor(from: string, to: string, settings: Settings) {
    this.#from = from;
    this.#to = to;
    this.#settings = settings;
  }

  /** Node's sync form finds some faults in C++, and says `syncMessage` of those, in a plainer error. */
  #refusal(code: keyof typeof REFUSALS, message: string, syncMessage?: string): Error {
    if (this.#settings.isSync && syncMessage !== undefined) return quietlyCodedError(Error, code, syncMessage);
    const [errno, summary] = REFUSALS[code];
    const path = code === "ERR_FS_EISDIR" ? this.#from : this.#to;
    return refusal(code, summary, { message, path, syscall: "cp", code: errno });
  }

  *#isWanted(): Steps<boolean> {
    const { filter, isSync } = this.#settings;
    if (filter === undefined) return true;
    const answer = filter(this.#from, this.#to);
    if (!isSync || !(answer instanceof Promise)) return Boolean(yield* awaited(answer));
    const message = `Expected boolean to be returned from the "filter" function but got ${describeType(answer)}.`;
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  }

  #intoItself(): Error {
    const rest = `to a subdirectory of self ${this.#to}`;
    const folder = this.#from.replace(/\/?$/, "/");
    return this.#refusal("ERR_FS_CP_EINVAL", `cannot copy ${this.#from} ${rest}`, `Cannot copy ${folder} ${rest}`);
  }

  #checkPair(source: Stats, existing: Stats | undefined): void {
    const [from, to] = [this.#from, this.#to];
    if (isSameFile(source, existing)) {
      throw this.#refusal(
        "ERR_FS_CP_EINVAL",
        "src and dest cannot be the same",
        `src and dest cannot be the same ${to}`,
      );
    }
    if (existing !== undefined && source.isDirectory() !== existing.isDirectory()) {
      const [code, clash] = source.isDirectory()
        ? (["ERR_FS_CP_DIR_TO_NON_DIR", `non-directory ${to} with directory ${from}`] as const)
        : (["ERR_FS_CP_NON_DIR_TO_DIR", `directory ${to} with non-directory ${from}`] as const);
      throw this.#refusal(code, `cannot overwrite ${clash}`, `Cannot overwrite ${clash}`);
    }
    if (source.isDirectory() && isInside(to, from)) throw this.#intoItself();
  }

  /** Makes the folder that is to hold the copy. A link may lead from there back into the source. */
  *#prepareParent(source: Stats): Steps<void> {
    const parent = paths.dirname(this.#to);
    const ownParent = paths.resolve(paths.dirname(this.#from));
    for (let folder = paths.resolve(parent); folder !== ownParent && folder !== "/"; folder = paths.dirname(folder)) {
      if (isSameFile(source, yield* statusIfKnown(folder, true))) throw this.#intoItself();
    }
    try {
      yield* statusOf(parent, true);
    } catch (error) {
      if (codeOf(error) === "ENOENT") yield* call("mkdirs", [parent, 0o777]);
      // The copy may be a granted folder itself.
      else if (codeOf(error) !== "ERR_ACCESS_DENIED") throw error;
    }
  }

  #checkKind(source: Stats): void {
    const [from, to] = [this.#from, this.#to];
    if (source.isDirectory() && !this.#settings.recursive) {
      const syncMessage = `Recursive option not enabled, cannot copy a directory: ${from.replace(/\/?$/, "/")}`;
      throw this.#refusal("ERR_FS_EISDIR", `${from} is a directory (not copied)`, syncMessage);
    }
    if (!source.isSocket() && !source.isFIFO()) return;
    const kind = source.isSocket() ? "a socket file" : "a FIFO pipe";
    const code = source.isSocket() ? "ERR_FS_CP_SOCKET" : "ERR_FS_CP_FIFO_PIPE";
    throw this.#refusal(code, `cannot copy ${kind}: ${to}`, `Cannot copy ${kind}: ${to}`);
  }

  /** Node's sync form judges the two paths that it is given by where they lead, even if it is to copy a link. */
  *#checkThroughLinks(): Steps<void> {
    const source = yield* call("stat", [this.#from, true, true], (figures) => new Stats(figures)).amending(
      (failure) => {
        failure.syscall = "lstat";
      },
    );
    this.#checkPair(source, yield* statusIfKnown(this.#to, true));
    this.#checkKind(source);
    yield* this.#prepareParent(source);
  }

  *run(isTop: boolean): Steps<void> {
    if (!(yield* this.#isWanted())) return;
    const { dereference, errorOnExist, force } = this.#settings;
    const isCheckedFirst = isTop && this.#settings.isSync;
    if (isCheckedFirst) yield* this.#checkThroughLinks();
    const source = yield* statusOf(this.#from, dereference);
    const existing = yield* statusIfThere(this.#to, dereference);
    if (!isCheckedFirst) {
      this.#checkPair(source, existing);
      if (isTop) yield* this.#prepareParent(source);
      this.#checkKind(source);
    }

    if (source.isSymbolicLink()) return yield* this.#copyLink(existing);
    if (existing !== undefined && !force && errorOnExist) {
      throw this.#refusal("ERR_FS_CP_EEXIST", `${this.#to} already exists`);
    }
    if (source.isDirectory()) yield* this.#copyFolder(source, existing);
    else if (existing === undefined || force) yield* this.#copyFile(existing);
  }

  *#copyTimes(): Steps<void> {
    if (!this.#settings.preserveTimestamps) return;
    // Reading the source has changed one of them.
    const { atime, mtime } = yield* statusOf(this.#from, true);
    yield* call("utimes", [this.#to, atime.getTime() / 1000, mtime.getTime() / 1000, true]);
  }

  *#copyFile(existing: Stats | undefined): Steps<void> {
    if (existing !== undefined) yield* call("unlink", [this.#to]);
    yield* call("copyFile", [this.#from, this.#to, this.#settings.mode]);
    yield* this.#copyTimes();
  }

  *#copyFolder(source: Stats, existing: Stats | undefined): Steps<void> {
    // It gets its mode last, since that may not let it be filled.
    if (existing === undefined) yield* call("mkdir", [this.#to, 0o777]);
    for (const { name } of yield* list(this.#from)) {
      const inside = (folder: string): string => paths.join(folder, name as string);
      yield* new Copy(inside(this.#from), inside(this.#to), this.#settings).run(false);
    }
    yield* this.#copyTimes();
    if (existing === undefined) yield* call("chmod", [this.#to, source.mode]);
  }

  *#copyLink(existing: Stats | undefined): Steps<void> {
    const written = (yield* call("readlink", [this.#from, true])) as string;
    const isKept = this.#settings.verbatimSymlinks || paths.isAbsolute(written);
    const target = isKept ? written : paths.resolve(paths.dirname(this.#from), written);
    if (existing?.isSymbolicLink()) {
      yield* this.#checkReplacingLink(target);
      yield* call("unlink", [this.#to]);
    }
    yield* call("symlink", [target, this.#to]);
  }

  *#checkReplacingLink(target: string): Steps<void> {
    if (!(yield* statusIfKnown(this.#from, true))?.isDirectory()) return;
    const old = paths.resolve(paths.dirname(this.#to), (yield* call("readlink", [this.#to, true])) as string);
    if (isInside(old, target)) {
      throw this.#refusal("ERR_FS_CP_EINVAL", `cannot copy ${target} to a subdirectory of self ${old}`);
    }
    if (isInside(target, old)) {
      throw this.#refusal("ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY", `cannot overwrite ${old} with ${target}`);
    }
  }
}

function toSettings(given: unknown = {}, isSync: boolean): Settings {
  validateObject(given, "options");
  const options: Options = { ...SWITCHES, ...given };
  for (const name of Object.keys(SWITCHES)) validateBoolean(options[name], `options.${name}`);
  const mode = options.mode ?? 0;
  validateInteger(mode, "mode", 0, 7);
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  if (options.filter !== undefined) validateFunction(options.filter, "options.filter");
  return { ...options, mode, isSync } as unknown as Settings;
}

export function cp(from: unknown, to: unknown, options: unknown, isSync: boolean): Task<void> {
  const settings = toSettings(options, isSync);
  return new Copy(pathText(toPath(from, "src")), pathText(toPath(to, "dest")), settings).run(true);
}
