// Finding, reading and compiling sources. The native half is src/bindings/modules.cpp.
import type { ModuleInterface, Position } from "./interface.ts";
import type { ModuleScope } from "./scope.ts";

export interface Resolution {
  /** A built-in's full name, the name of a source in memory, or a file's real path. */
  readonly name: string;
  /** The query and fragment of an import. */
  readonly suffix: string;
  /** For a built-in, the unit whose default export it is. */
  readonly unit?: string;
}

export interface CompiledModule {
  readonly format: "module";
  /** What the engine calls the code: the source's name, unless another text has had that name. */
  readonly id: string;
  readonly code: (scope: ModuleScope, imports: object) => () => Generator | AsyncGenerator;
  readonly interface: ModuleInterface;
}

export interface CompiledCommonJs {
  readonly format: "commonjs";
  readonly id: string;
  readonly code: (scope: ModuleScope) => (...parameters: unknown[]) => unknown;
}

export interface CompiledScript {
  readonly format: "script";
  readonly id: string;
  readonly code: string;
}

export interface ParsedJson {
  readonly format: "json";
  readonly value: unknown;
}

export interface SourceFault extends Position {
  readonly format: "fault";
  readonly id: string;
  readonly error: Error;
}

export interface Origin extends Position {
  readonly file: string;
  readonly sourceLine: string;
}

export type Loaded = CompiledModule | CompiledCommonJs | ParsedJson;

interface ModulesBinding {
  resolveEntry(path: string): Resolution;
  resolveImport(specifier: string, parent: string, isForLoading: boolean): Resolution;
  resolveRequire(specifier: string, parent: string, extensions: string[], folders: string[] | undefined): Resolution;
  packageFolders(folder: string): string[];
  isBuiltin(specifier: string): boolean;
  goalOf(name: string): string;
  read(name: string): string;
  /** Each name, and then its value. */
  parseEnv(text: string): string[];
  isJson(name: string): boolean;
  isTypeScript(name: string): boolean;
  urlOf(name: string): string;
  /** Without the prefix "node:". */
  nodeBuiltins(): string[];

  load(name: string): Loaded | SourceFault;
  compile(
    name: string,
    source: string,
    goal: "module" | "detect" | "script",
  ): CompiledModule | CompiledCommonJs | CompiledScript | SourceFault;
  runScript(id: string, code: string): unknown;
  /** Frees what translating needs. */
  rest(): void;

  /** The author's position for one in a stack frame, unless the code there is tickloop's own. */
  fromEngine(id: string, line: number, column: number): Position | undefined;
  /** The author's position for one in a ModuleInterface. */
  fromInterface(id: string, line: number, column: number): Position;
  /** Where the source's own source map leads from one of the author's positions. */
  originOf(id: string, line: number, column: number): Origin | undefined;
  nameOf(id: string): string;
  sourceLine(id: string, line: number): string;
}

export const native = nativeBinding<ModulesBinding>("modules");
