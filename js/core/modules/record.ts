// Module records, as the specification has them: what a module exports, and how far it has come.
import { create, SafeMap, SafeSet } from "../internal/primordials.ts";
import defer * as namespaces from "./namespace.ts";

/** Reads a binding. There is one getter for each, so it also serves as the binding's identity. */
export type Getter = () => unknown;

/** "unknown" means that the answer depends on CommonJS that has not run yet. */
export type Lookup = Getter | "missing" | "ambiguous" | "unknown";

/** The exports that one lookup has asked for already, which ends it in a cycle. */
export type Asked = SafeMap<ModuleRecord, SafeSet<string>>;

export function each<Item>(items: ArrayLike<Item>, action: (item: Item, index: number) => void): void {
  for (let index = 0; index < items.length; index++) action(items[index], index);
}

export function append<Item>(items: Item[], item: Item): void {
  items[items.length] = item;
}

export abstract class ModuleRecord {
  status: "unlinked" | "linked" | "evaluating" | "evaluating-async" | "evaluated" = "linked";
  /** One for each request, with a gap where it was for types alone. */
  dependencies: (ModuleRecord | undefined)[] = [];
  /** Whether it is an ES module. */
  isSource = false;
  hasTopLevelAwait = false;
  /** False for CommonJS that has not run yet. */
  knowsExports = true;

  // These belong to evaluate.ts.
  failure: { error: unknown } | undefined;
  index = 0;
  ancestorIndex = 0;
  cycleRoot: ModuleRecord = this;
  /** While the module waits for itself or for others, its place in the order in which such modules will run. */
  asyncOrder: number | undefined;
  asyncParents: ModuleRecord[] = [];
  pendingDependencies = 0;
  completion: PromiseWithResolvers<void> | undefined;

  #namespace: object | undefined;
  readonly getNamespace = (): object => {
    this.#namespace ??= namespaces.createNamespace(this.bindings());
    return this.#namespace;
  };

  constructor(readonly name: string) {}

  /** Runs the module's own code. Gives a promise if it has a top-level await. */
  abstract execute(): unknown;
  abstract findExport(name: string, asked: Asked): Lookup;
  /** Its own exports are those that no `export *` gives it. */
  abstract hasOwnExport(name: string): boolean;
  abstract eachOwnExport(action: (name: string) => void): void;
  /** Visits the module of each `export *`. */
  eachStar(_action: (origin: ModuleRecord) => void): void {}
  /** Adds every name that the module may export. */
  abstract collectNames(names: SafeSet<string>, visited: SafeSet<ModuleRecord>): void;

  lookUp(name: string | null): Lookup {
    return name === null ? this.getNamespace : this.findExport(name, new SafeMap());
  }

  bindings(): Record<string, Getter> {
    const names = new SafeSet<string>();
    const bindings: Record<string, Getter> = create(null);
    this.collectNames(names, new SafeSet());
    names.forEach((name) => {
      const found = this.lookUp(name);
      if (typeof found === "function") bindings[name] = found;
    });
    return bindings;
  }
}
