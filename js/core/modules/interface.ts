// What js/core/modules needs to know of an ES module before it runs. It is kept in the cache as JSON.

/** Lines and columns count from 1, and columns count UTF-16 code units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface ModuleRequest extends Position {
  readonly specifier: string;
  readonly attributes?: Readonly<Record<string, string>>;
  /** Set when the source takes only types from the module, which is then not loaded, as under tsc. */
  isForTypes?: boolean;
}

/** A binding of another module that this one imports, or exports again. */
export interface ForeignBinding extends Position {
  /** An index into the requests. */
  readonly request: number;
  /** What the other module calls it. Null stands for that module's namespace. */
  readonly name: string | null;
  /** What this module calls it. */
  readonly alias: string;
  /** Set when the name may be that of a type, and so need not exist. */
  isOptional?: boolean;
}

export interface ModuleInterface {
  readonly requests: ModuleRequest[];
  readonly imports: ForeignBinding[];
  readonly reexports: ForeignBinding[];
  /** The requests of `export *`. */
  readonly stars: number[];
  /** For each getter that the module's code passes to ModuleScope.provide(), the names that it is exported by. */
  readonly exports: string[][];
  readonly isAsync: boolean;
}
