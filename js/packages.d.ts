// npm packages that come without types, as far as js/ uses them.

// As tools/patches/ leaves it.
declare module "node-inspect-extracted" {
  export default function createInspector<Exports>(platform: Record<string, object>): Exports;
}

declare module "@pkgjs/parseargs" {
  export interface Parsed {
    values: Record<string, unknown>;
    positionals: string[];
    tokens?: { kind: string; name: string; value?: string }[];
  }
  export function parseArgs(config?: object): Parsed;
}

declare module "punycode/punycode.js" {
  const punycode: object;
  export default punycode;
}

declare module "acorn-jsx" {
  import type { Parser } from "acorn";
  export default function jsx(): (base: typeof Parser) => typeof Parser;
}

declare module "acorn-jsx/xhtml.js" {
  const entities: Record<string, string>;
  export default entities;
}
