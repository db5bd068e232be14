interface ImportMeta {
  url: string;
  filename: string;
  dirname: string;
  main: boolean;
  resolve(specifier: string): string;
}

declare namespace NodeJS {
  interface Module {
    exports: any;
    id: string;
    filename: string;
    loaded: boolean;
  }

  interface Require {
    (specifier: string): any;
    resolve: {
      (specifier: string, options?: { paths?: string[] }): string;
      paths(specifier: string): string[] | null;
    };
    extensions: Record<string, ((module: Module, filename: string) => void) | undefined>;
    cache: Record<string, Module | undefined>;
    main: Module | undefined;
  }
}

// These five exist in CommonJS files only.
declare var require: NodeJS.Require;
declare var module: NodeJS.Module;
declare var exports: any;
declare var __filename: string;
declare var __dirname: string;

declare module "node:module" {
  function createRequire(file: string | URL): NodeJS.Require;
  function isBuiltin(name: string): boolean;
  function syncBuiltinESMExports(): void;
  const builtinModules: string[];
}

declare module "node:path" {
  interface ParsedPath {
    root: string;
    dir: string;
    base: string;
    ext: string;
    name: string;
  }

  function basename(path: string, suffix?: string): string;
  function dirname(path: string): string;
  function extname(path: string): string;
  function format(parts: Partial<ParsedPath>): string;
  function isAbsolute(path: string): boolean;
  function join(...paths: string[]): string;
  function matchesGlob(path: string, pattern: string): boolean;
  function normalize(path: string): string;
  function parse(path: string): ParsedPath;
  function relative(from: string, to: string): string;
  function resolve(...paths: string[]): string;
  function toNamespacedPath(path: string): string;
  const delimiter: ":";
  const sep: "/";
  const win32: typeof import("node:path/win32");
  const posix: typeof import("node:path");
}

declare module "node:path/posix" {
  export * from "node:path";
}
