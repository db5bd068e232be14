// What translated code calls. js/transform writes the calls.
import { lastThrow, normalizeStack } from "../errors/stack.ts";
import { defineProperty, isError } from "../internal/primordials.ts";
import defer * as iteration from "./async-iteration.ts";
import defer * as commonjs from "./commonjs.ts";
import defer * as esm from "./esm.ts";
import defer * as importMeta from "./import-meta.ts";
import type { Getter } from "./record.ts";
import defer * as disposal from "./resources.ts";

export class ModuleScope {
  #meta: object | undefined;
  /** One for each of the module's own exports. */
  getters: Getter[] = [];
  /** The place of the latest top-level await. */
  waitingLine = 1;
  waitingColumn = 1;

  constructor(
    readonly name: string,
    /** What the engine calls the module's code. */
    readonly id: string,
    readonly suffix = "",
  ) {}

  get meta(): object {
    this.#meta ??= importMeta.createImportMeta(this.name, this.suffix);
    return this.#meta;
  }

  import(specifier: unknown, options?: unknown): Promise<object> {
    return esm.importDynamically(specifier, options, this.name);
  }

  createRequire(): (specifier: string) => unknown {
    return commonjs.createRequire(commonjs.moduleAt(this.name));
  }

  provide(getters: Getter[], namelessDefault?: object): void {
    this.getters = getters;
    if (namelessDefault !== undefined) defineProperty(namelessDefault, "name", { value: "default" });
  }

  wait(value: unknown, line: number, column: number): unknown {
    this.waitingLine = line;
    this.waitingColumn = column;
    return value;
  }

  traced(value: unknown): unknown {
    normalizeStack(value);
    return value;
  }

  thrown(value: unknown, line: number, column: number): unknown {
    if (isError(value)) return value;
    lastThrow.value = value;
    lastThrow.id = this.id;
    lastThrow.line = line;
    lastThrow.column = column;
    return value;
  }

  iterable(value: unknown): unknown {
    return iteration.requireAsyncIterable(value);
  }

  resources(): object {
    return new disposal.Resources();
  }
}
