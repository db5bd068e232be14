// Finds a name among the modules that one module reaches by `export *`. The specification searches them all for each
// name, which is quadratic in a barrel file, so a module that is asked often gets an index.
import { SafeMap, SafeSet } from "../internal/primordials.ts";
import { type Asked, append, each, type Lookup, type ModuleRecord } from "./record.ts";
import { loader } from "./registry.ts";

/** An index costs as much as all the names that it holds, and a search only as much as the modules. */
const SEARCHES_BEFORE_INDEX = 8;

/** The modules that may have a name, and whether some CommonJS that has not run may have it too. */
interface Candidates {
  readonly owners: ModuleRecord[];
  readonly isOpen: boolean;
}

interface Index {
  readonly owners: SafeMap<string, ModuleRecord[]>;
  /** The modules that have an `export *` of their own, and so may hide a name of another. */
  readonly barrels: SafeSet<ModuleRecord>;
  readonly isOpen: boolean;
  readonly objectsRun: number;
}

/** Visits what `root` reaches by `export *`, and goes on from those modules for which `visit` says so. */
function reach(root: ModuleRecord, visit: (record: ModuleRecord) => boolean): void {
  // A set's forEach also visits what is added on the way.
  const reached = new SafeSet<ModuleRecord>().add(root);
  reached.forEach((record) => {
    if (record === root || visit(record)) record.eachStar((origin) => reached.add(origin));
  });
}

function search(root: ModuleRecord, name: string): Candidates {
  const owners: ModuleRecord[] = [];
  let isOpen = false;
  reach(root, (record) => {
    isOpen ||= !record.knowsExports;
    if (!record.hasOwnExport(name)) return true;
    append(owners, record);
    return false;
  });
  return { owners, isOpen };
}

function buildIndex(root: ModuleRecord): Index {
  const owners = new SafeMap<string, ModuleRecord[]>();
  const barrels = new SafeSet<ModuleRecord>();
  let isOpen = false;
  reach(root, (record) => {
    isOpen ||= !record.knowsExports;
    record.eachStar(() => barrels.add(record));
    record.eachOwnExport((name) => {
      const others = owners.get(name);
      if (others === undefined) owners.set(name, [record]);
      else append(others, record);
    });
    return true;
  });
  return { owners, barrels, isOpen, objectsRun: loader.objectsRun };
}

export class StarExports {
  #searches = 0;
  #index: Index | undefined;

  constructor(private readonly root: ModuleRecord) {}

  find(name: string, asked: Asked): Lookup {
    const { owners, isOpen } = this.#candidates(name);
    let result: Lookup = isOpen && name !== "module.exports" ? "unknown" : "missing";
    for (let index = 0; index < owners.length; index++) {
      // In CommonJS this name is another for the default export.
      if (name === "module.exports" && !owners[index].isSource) continue;
      const found = owners[index].findExport(name, asked);
      if (found === "ambiguous") return found;
      if (typeof result === "function" && typeof found === "function" && found !== result) return "ambiguous";
      if (typeof result !== "function" && found !== "missing") result = found;
    }
    return result;
  }

  #candidates(name: string): Candidates {
    if (this.#index?.isOpen && this.#index.objectsRun !== loader.objectsRun) {
      this.#index = undefined;
      this.#searches = 0;
    }
    if (this.#searches++ < SEARCHES_BEFORE_INDEX) return search(this.root, name);
    this.#index ??= buildIndex(this.root);
    const { barrels, isOpen } = this.#index;
    const owners = this.#index.owners.get(name) ?? [];
    let mayHide = false;
    each(owners, (owner) => {
      mayHide ||= barrels.has(owner);
    });
    return mayHide && owners.length > 1 ? search(this.root, name) : { owners, isOpen };
  }
}
