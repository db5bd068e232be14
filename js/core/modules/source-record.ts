// An ES module: binding its imports, finding its exports, and running it. js/transform/module.ts makes its code.
import { hooks } from "../diagnostics/hooks.ts";
import { create, defineProperty, SafeMap, SafeSet } from "../internal/primordials.ts";
import type { ForeignBinding, ModuleInterface } from "./interface.ts";
import defer * as failures from "./failures.ts";
import type { CompiledModule } from "./native.ts";
import { type Asked, append, each, type Getter, type Lookup, ModuleRecord } from "./record.ts";
import { ModuleScope } from "./scope.ts";
import defer * as stars from "./star-exports.ts";

export class SourceRecord extends ModuleRecord {
  override isSource = true;
  readonly interface: ModuleInterface;
  readonly scope: ModuleScope;
  readonly wasTranslated: boolean;
  /** An async generator pauses a few promise jobs after it yields. This settles once it can resume at once. */
  readonly ready: unknown;

  readonly #imports: object = create(null);
  readonly #exports = new SafeMap<string, Getter | ForeignBinding>();
  readonly #generator: Generator | AsyncGenerator;
  /** Bindings that can be checked only once some CommonJS has run. */
  #unknown: ForeignBinding[] = [];
  #stars: stars.StarExports | undefined;

  constructor(name: string, suffix: string, compiled: CompiledModule) {
    super(name);
    this.status = "unlinked";
    this.interface = compiled.interface;
    this.wasTranslated = compiled.wasTranslated;
    this.hasTopLevelAwait = compiled.interface.isAsync;
    this.scope = new ModuleScope(name, compiled.id, suffix);
    this.#generator = compiled.code(this.scope, this.#imports)();
    this.ready = this.#step();

    each(this.interface.exports, (names, index) => {
      each(names, (exported) => this.#exports.set(exported, this.scope.getters[index]));
    });
    each(this.interface.reexports, (binding) => this.#exports.set(binding.alias, binding));
  }

  #step(): unknown {
    return this.#generator.next();
  }

  /** Needs the dependencies of every module that this one can reach. */
  link(): void {
    this.#unknown = [];
    each(this.interface.reexports, (binding) => this.#check(binding));
    each(this.interface.imports, (binding) => this.#bind(binding));
  }

  #bind(binding: ForeignBinding): void {
    const found = this.#check(binding);
    // In a cycle, a function can read an import before this module's own turn comes.
    const readLate = (): unknown => {
      const late = this.#follow(binding);
      if (typeof late !== "function") return undefined;
      this.#bind(binding);
      return late();
    };
    const read = typeof found === "function" ? found : readLate;
    const get = hooks.observer?.watchImport(read, this.name, this.dependencies[binding.request]?.name ?? "") ?? read;
    defineProperty(this.#imports, binding.alias, { __proto__: null, get, configurable: true } as PropertyDescriptor);
  }

  #follow({ request, name }: ForeignBinding): Lookup {
    return this.dependencies[request]?.lookUp(name) ?? "missing";
  }

  #check(binding: ForeignBinding): Lookup {
    const found = this.#follow(binding);
    if (found === "unknown") append(this.#unknown, binding);
    if (found !== "ambiguous" && (found !== "missing" || binding.isOptional)) return found;
    const { specifier } = this.interface.requests[binding.request];
    const error = failures.missingExport(specifier, `${binding.name}`, found === "ambiguous");
    throw failures.atImport(error, this.scope.id, binding);
  }

  override execute(): unknown {
    const unknown = this.#unknown;
    this.#unknown = [];
    each(unknown, (binding) => this.#check(binding));
    return this.#step();
  }

  override findExport(name: string, asked: Asked): Lookup {
    const own = this.#exports.get(name);
    if (typeof own === "function") return own;

    const names = asked.get(this) ?? new SafeSet();
    if (names.has(name)) return "missing";
    asked.set(this, names.add(name));
    if (own === undefined) return name === "default" ? "missing" : this.#findInStars(name, asked);
    const origin = this.dependencies[own.request];
    if (origin === undefined) return "missing";
    return own.name === null ? origin.getNamespace : origin.findExport(own.name, asked);
  }

  #findInStars(name: string, asked: Asked): Lookup {
    if (this.interface.stars.length === 0) return "missing";
    this.#stars ??= new stars.StarExports(this);
    return this.#stars.find(name, asked);
  }

  override hasOwnExport(name: string): boolean {
    return this.#exports.has(name);
  }

  override eachOwnExport(action: (name: string) => void): void {
    this.#exports.forEach((_binding, name) => void action(name));
  }

  override eachStar(action: (origin: ModuleRecord) => void): void {
    each(this.interface.stars, (request) => {
      const origin = this.dependencies[request];
      if (origin !== undefined) action(origin);
    });
  }

  override collectNames(names: SafeSet<string>, visited: SafeSet<ModuleRecord>): void {
    if (visited.has(this)) return;
    visited.add(this);
    this.eachOwnExport((name) => names.add(name));
    this.eachStar((origin) => origin.collectNames(names, visited));
  }
}
