// What a source's translated code calls. js/transform writes the calls.
import type { AsyncCall, Origin } from "../async/call.ts";
import defer * as calls from "../async/call.ts";
import defer * as sites from "../async/site.ts";
import defer * as stacks from "../errors/stack.ts";
import { create, defineProperty, isError, ownKeys } from "../internal/primordials.ts";
import defer * as commonjs from "./commonjs.ts";
import defer * as esm from "./esm.ts";
import defer * as helpers from "./helpers.ts";
import defer * as importMeta from "./import-meta.ts";
import type { Position } from "./interface.ts";
import type { Getter } from "./record.ts";
import defer * as disposal from "./resources.ts";

const { eval: directEval } = globalThis;

export class ModuleScope {
  #meta: object | undefined;
  #functions: Map<string, Origin> | undefined;
  #topLevel: AsyncCall | undefined;
  /** One for each of the module's own exports. */
  getters: Getter[] = [];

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

  /** A module's code is in a function, whose `arguments` it must not see. */
  get arguments(): never {
    throw new ReferenceError("arguments is not defined");
  }

  /** The top-level await that the module is at, as a place in its ModuleInterface. */
  get waitingAt(): Position {
    const site = this.#topLevel?.site;
    return site ? sites.positionOf(site) : { line: 1, column: 1 };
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

  enter(functionName: string): AsyncCall {
    this.#functions ??= new Map();
    let origin = this.#functions.get(functionName);
    if (origin === undefined) {
      origin = { sourceId: this.id, file: this.name, functionName };
      this.#functions.set(functionName, origin);
    }
    return new calls.AsyncCall(origin);
  }

  enterTopLevel(): AsyncCall {
    this.#topLevel = new calls.AsyncCall({ sourceId: this.id, file: this.name, functionName: undefined });
    return this.#topLevel;
  }

  carrying(value: unknown): unknown {
    return helpers.carrying(value);
  }

  catching(value: unknown): unknown {
    return helpers.catching(value);
  }

  caught(value: unknown): unknown {
    return helpers.caught(value);
  }

  returned(value: unknown): unknown {
    return helpers.returned(value);
  }

  /** Gives what to call in the place of `callee`, which the source names `eval`. */
  lend(
    imports: Record<PropertyKey, unknown>,
    evaluate: (values: object, code: unknown) => unknown,
    callee: unknown,
  ): unknown {
    if (callee !== directEval) return callee;
    return (code: unknown) => {
      const values = create(null);
      const names = ownKeys(imports);
      for (let index = 0; index < names.length; index++) {
        try {
          values[names[index]] = imports[names[index]];
        } catch {
          // In a cycle, its module has not yet run that far.
        }
      }
      return evaluate(values, code);
    };
  }

  thrown(value: unknown, line: number, column: number): unknown {
    if (isError(value)) return value;
    const { lastThrow } = stacks;
    lastThrow.value = value;
    lastThrow.id = this.id;
    lastThrow.line = line;
    lastThrow.column = column;
    return value;
  }

  resources(): object {
    return new disposal.Resources();
  }
}
