// A module whose exports are the properties of an object: CommonJS, JSON, a built-in or one of the host's.
//
// Node guesses the names of a CommonJS module from its text. Here they are read from the object once it has run, which
// finds every name that Node does, and the computed ones too.
import { getOwnPropertyDescriptor, ownKeys, SafeMap, type SafeSet } from "../internal/primordials.ts";
import defer * as leftOut from "./left-out.ts";
import { each, type Getter, type Lookup, ModuleRecord } from "./record.ts";
import { loader } from "./registry.ts";

type Kind = "commonjs" | "json" | "builtin" | "host";

export class ObjectRecord extends ModuleRecord {
  override knowsExports = false;
  #exports: unknown;
  readonly #getters = new SafeMap<string, Getter>();
  readonly #getExports = (): unknown => this.#exports;
  /** As in Node, an import keeps the value that it began with. An accessor is read when first needed. */
  readonly #values = new SafeMap<string, unknown>();

  constructor(
    name: string,
    readonly kind: Kind,
    private readonly run: () => unknown,
  ) {
    super(name);
    if (kind !== "commonjs") this.execute();
  }

  override execute(): void {
    if (this.knowsExports) return;
    this.#exports = this.run();
    this.knowsExports = true;
    loader.objectsRun++;
    this.takeValues();
  }

  takeValues(): void {
    this.#values.clear();
    if (this.kind === "host") return;
    this.#eachProperty((name, descriptor) => {
      if ("value" in descriptor) this.#values.set(name, descriptor.value);
    });
  }

  #hasNames(): boolean {
    return this.kind !== "json" && Object(this.#exports) === this.#exports;
  }

  #eachProperty(action: (name: string, descriptor: PropertyDescriptor) => void): void {
    if (!this.#hasNames()) return;
    each(ownKeys(this.#exports as object), (key) => {
      const descriptor = getOwnPropertyDescriptor(this.#exports as object, key);
      if (typeof key === "string" && descriptor !== undefined) action(key, descriptor);
    });
  }

  #read(name: string): unknown {
    const exports = this.#exports as Record<string, unknown>;
    if (this.kind === "host") return exports[name];
    if (!this.#values.has(name)) this.#values.set(name, exports[name]);
    return this.#values.get(name);
  }

  override findExport(name: string): Lookup {
    if (name === "default" || (name === "module.exports" && this.kind === "commonjs")) return this.#getExports;
    if (!this.knowsExports) return "unknown";
    const isKnown = this.hasOwnExport(name) || (this.kind === "builtin" && leftOut.isLeftOut(this.name, name));
    if (!isKnown) return "missing";
    const getter = this.#getters.get(name) ?? (() => this.#read(name));
    this.#getters.set(name, getter);
    return getter;
  }

  override hasOwnExport(name: string): boolean {
    return this.#hasNames() && getOwnPropertyDescriptor(this.#exports as object, name) !== undefined;
  }

  override eachOwnExport(action: (name: string) => void): void {
    this.#eachProperty(action);
  }

  override collectNames(names: SafeSet<string>): void {
    names.add("default");
    if (this.kind === "commonjs") names.add("module.exports");
    this.#eachProperty((name, { enumerable }) => {
      if (enumerable || name === "__esModule") names.add(name);
    });
  }
}
