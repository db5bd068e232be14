// fs.watch(), on the kernel's notices of change.
import * as native from "native:files";
import { EventEmitter } from "../../core/events/emitter.ts";
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateBoolean, validateFunction } from "../../core/internal/validate.ts";
import { Handle } from "../../core/io/handle.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as types from "../../core/values/types.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import defer * as patterns from "../path/patterns.ts";
import defer * as paths from "../path.ts";
import { encodeName, type Options, type Path, pathText, toOptions, toPath } from "./arguments.ts";
import { codeOf, type FileError, unlessFailed } from "./errors.ts";
import { statusOf } from "./metadata.ts";
import { runNow } from "./tasks.ts";
import defer * as trees from "./watch-tree.ts";

export type WatchHandle = Handle<native.Notices>;
export type ChangeType = "rename" | "change";
export type NameTest = (name: string) => unknown;

function toNameTest(given: unknown, name: string): NameTest {
  if (typeof given === "function") return given as NameTest;
  if (types.isRegExp(given)) return (text) => text.search(given as RegExp) >= 0;
  if (typeof given !== "string") {
    throw invalidArgType(name, "one of type string or function or an instance of RegExp", given);
  }
  if (given === "") throw invalidArgValue(name, given, "must be a non-empty string");
  const pattern = patterns.compile(given, { matchBase: true });
  return (text) => pattern.match(text);
}

function toIgnoring(given: unknown): NameTest | undefined {
  if (given === undefined || given === null) return undefined;
  if (!Array.isArray(given)) return toNameTest(given, "options.ignore");
  const tests = given.map((item, index) => toNameTest(item, `options.ignore[${index}]`));
  return (name) => tests.some((test) => test(name));
}

export class FSWatcher extends EventEmitter {
  #handle: WatchHandle | undefined;

  constructor(path: Path, options: Options) {
    super();
    const { encoding, persistent = true, recursive, throwIfNoEntry } = options;
    if (recursive) validateBoolean(recursive, "options.recursive");
    if (recursive) validateBoolean(persistent, "options.persistent");
    const ignores = toIgnoring(options.ignore);
    const tell = (type: ChangeType, name: Path): void => {
      if (this.#handle !== undefined) this.emit("change", type, encodeName(name, encoding));
    };
    try {
      if (recursive) this.#watchTree(paths.default.resolve(pathText(path)), tell, ignores);
      else this.#watchOne(path, tell, ignores);
    } catch (error) {
      this.#handle?.close();
      this.#handle = undefined;
      const failure = error as FileError;
      if (throwIfNoEntry === false && codeOf(error) === "ENOENT") return;
      throw failure.path === undefined ? error : Object.assign(failure, { filename: failure.path });
    }
    if (!persistent) this.unref();
  }

  #watchOne(path: Path, tell: (type: ChangeType, name: Path) => void, ignores: NameTest | undefined): void {
    this.#handle = new Handle(unlessFailed(native.watch(path)));
    this.#handle.on.changed = (_key, isRename, name) => {
      if (!ignores?.(pathText(name))) tell(isRename ? "rename" : "change", name);
    };
  }

  #watchTree(root: string, tell: (type: ChangeType, name: Path) => void, ignores: NameTest | undefined): void {
    if (runNow(statusOf(root, true)).isDirectory()) {
      this.#handle = new Handle(unlessFailed(native.watch(root)));
      trees.watchTree(this.#handle, root, { tell, ignores, fail: (error) => this.emit("error", error) });
    } else {
      this.#watchOne(root, tell, ignores);
    }
  }

  close(): void {
    if (this.#handle === undefined) return;
    this.#handle.close();
    this.#handle = undefined;
    nextTick(() => this.emit("close"));
  }

  ref(): this {
    this.#handle?.ref();
    return this;
  }

  unref(): this {
    this.#handle?.unref();
    return this;
  }
}

export function watch(path: unknown, given?: unknown, givenListener?: unknown): FSWatcher {
  const listener = typeof given === "function" ? given : givenListener;
  const options = toOptions(given);
  const checkedPath = toPath(path);
  if (listener) validateFunction(listener, "listener");
  const watcher = new FSWatcher(checkedPath, options);
  if (listener) watcher.on("change", listener as () => void);

  const { signal } = options;
  if (signal?.aborted) {
    nextTick(() => watcher.close());
  } else if (signal !== undefined) {
    const subscription = aborts.onAbort(signal, () => watcher.close());
    watcher.once("close", () => subscription.remove());
  }
  return watcher;
}
