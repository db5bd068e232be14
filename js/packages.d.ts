// npm packages that come without types, as far as js/ uses them.

// As tools/patches/ leaves it.
declare module "node-inspect-extracted" {
  export default function createInspector<Exports>(platform: Record<string, object>): Exports;
}

declare module "@pkgjs/parseargs" {
  export function parseArgs(config?: object): object;
}

declare module "path-browserify" {
  const path: {
    basename(path: string, suffix?: string): string;
    dirname(path: string): string;
    extname(path: string): string;
    isAbsolute(path: string): boolean;
    join(...paths: string[]): string;
    normalize(path: string): string;
    parse(path: string): Record<"root" | "dir" | "base" | "ext" | "name", string>;
    relative(from: string, to: string): string;
    resolve(...paths: string[]): string;
  };
  export default path;
}

declare module "string_decoder/lib/string_decoder.js" {
  const decoders: { StringDecoder: new (encoding: string) => object };
  export default decoders;
}
