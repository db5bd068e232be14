// fs.watch() with `recursive`. The kernel watches one folder at a time, so each gets a watch as it is found.
//
// A notice only says where to look: what is reported is the difference between what is there and what was known. So
// an entry that was made before its folder had a watch is reported all the same, and only once. Links are not followed.
import * as native from "native:files";
import paths from "../path.ts";
import { pathText } from "./arguments.ts";
import { constants } from "./constants.ts";
import { codeOf, unlessFailed } from "./errors.ts";
import { list } from "./folders.ts";
import { statusIfKnown } from "./metadata.ts";
import { runNow } from "./tasks.ts";
import type { ChangeType, NameTest, WatchHandle } from "./watch.ts";

/** A folder may go at any moment, and one that cannot be read is no reason to stop watching the others. */
const HARMLESS = ["ENOENT", "ENOTDIR", "EACCES"];

interface Listener {
  tell(type: ChangeType, path: string): void;
  fail(error: unknown): void;
  ignores: NameTest | undefined;
}

interface Folder {
  /** From the root, whose own is empty. */
  path: string;
  key: number;
  /** Null for what is not a folder. */
  entries: Map<string, Folder | null>;
}

function pathIn(folder: Folder, name: string): string {
  return folder.path === "" ? name : `${folder.path}/${name}`;
}

class Tree {
  readonly #handle: WatchHandle;
  readonly #root: string;
  readonly #listener: Listener;
  readonly #top: Folder = { path: "", key: 0, entries: new Map() };
  readonly #watched = new Map([[0, this.#top]]);
  #lastKey = 0;
  /** Script hears of them once the tree is in order again, since it may throw, or close the watcher. */
  #changes: [ChangeType, string][] = [];

  constructor(handle: WatchHandle, root: string, listener: Listener) {
    this.#handle = handle;
    this.#root = root;
    this.#listener = listener;
    this.#scan(this.#top);
    this.#changes = [];
  }

  onNotice(key: number, isRename: boolean, name: string): void {
    const folder = this.#watched.get(key);
    if (folder === undefined) return;
    let failure: unknown;
    try {
      this.#examine(folder, name, isRename);
    } catch (error) {
      failure = error;
    }
    for (const [type, path] of this.#changes.splice(0)) this.#listener.tell(type, path);
    if (failure !== undefined) this.#listener.fail(failure);
  }

  #examine(folder: Folder, name: string, isRename: boolean): void {
    const status = runNow(statusIfKnown(paths.join(this.#root, folder.path, name), false));
    const known = folder.entries.get(name);
    if (status === undefined) {
      this.#forget(folder, name);
      if (folder === this.#top && known === undefined) this.#checkRoot();
    } else if (known === null && !status.isDirectory()) {
      this.#changes.push([isRename ? "rename" : "change", pathIn(folder, name)]);
    } else {
      this.#learn(folder, name, status.isDirectory());
    }
  }

  #checkRoot(): void {
    if (runNow(statusIfKnown(this.#root, true)) !== undefined) return;
    this.#drop(this.#top);
    this.#changes.push(["rename", ""]);
  }

  #learn(parent: Folder, name: string, isFolder: boolean): void {
    const path = pathIn(parent, name);
    if (this.#listener.ignores?.(path)) return;
    if (isFolder !== Boolean(parent.entries.get(name))) this.#forget(parent, name);
    if (!parent.entries.has(name)) {
      parent.entries.set(name, isFolder ? this.#newFolder(path) : null);
      this.#changes.push(["rename", path]);
    }
    const folder = parent.entries.get(name);
    if (folder) this.#scan(folder);
  }

  /** The folder may be a new one under an old name, so it gets a watch afresh. That comes first, or it could miss an entry. */
  #scan(folder: Folder): void {
    const located = paths.join(this.#root, folder.path);
    const types = new Map<string, number>();
    try {
      if (folder !== this.#top) unlessFailed(native.addWatch(this.#handle.id, folder.key, located));
      for (const { name, type } of runNow(list(located))) types.set(name as string, type);
    } catch (error) {
      if (!HARMLESS.includes(codeOf(error) as string)) throw error;
    }
    for (const name of folder.entries.keys()) if (!types.has(name)) this.#forget(folder, name);
    for (const [name, type] of types) this.#learn(folder, name, type === constants.UV_DIRENT_DIR);
  }

  #newFolder(path: string): Folder {
    const folder = { path, key: ++this.#lastKey, entries: new Map() };
    this.#watched.set(folder.key, folder);
    return folder;
  }

  #forget(parent: Folder, name: string): void {
    const folder = parent.entries.get(name);
    if (!parent.entries.delete(name)) return;
    if (folder) this.#drop(folder);
    this.#changes.push(["rename", pathIn(parent, name)]);
  }

  /** Entries that were removed have had notices of their own. Those that moved away with the folder get none. */
  #drop(folder: Folder): void {
    for (const inner of folder.entries.values()) if (inner) this.#drop(inner);
    native.removeWatch(this.#handle.id, folder.key);
    this.#watched.delete(folder.key);
  }
}

/** The handle watches the root already. */
export function watchTree(handle: WatchHandle, root: string, listener: Listener): void {
  const tree = new Tree(handle, root, listener);
  handle.on.changed = (key, isRename, name) => tree.onNotice(key, isRename, pathText(name));
}
