// npm's copy of Node's POSIX paths, behind Node's argument checks.
import posix from "path-browserify";
import { validateObject, validateString } from "../core/internal/validate.ts";
import defer * as process from "./process.ts";

function checked(value: unknown, name = "path"): string {
  validateString(value, name);
  return value;
}

function resolve(...paths: string[]): string {
  const start = paths.findLastIndex((path, index) => checked(path, `paths[${index}]`).startsWith("/"));
  return start === -1 ? posix.resolve(process.default.cwd(), ...paths) : posix.resolve(...paths.slice(start));
}

function format(parts: Partial<ReturnType<typeof posix.parse>>): string {
  validateObject(parts, "pathObject");
  const { root, dir, name, ext } = parts;
  const extension = !ext || ext.startsWith(".") ? ext : `.${ext}`;
  const base = parts.base || `${name || ""}${extension || ""}`;
  return !dir || dir === root ? `${root || ""}${base}` : `${dir}/${base}`;
}

const path = {
  resolve,
  normalize: (path: string) => posix.normalize(checked(path)),
  isAbsolute: (path: string) => posix.isAbsolute(checked(path)),
  join: (...paths: string[]) => posix.join(...paths.map((path) => checked(path))),
  relative: (from: string, to: string) => posix.relative(resolve(checked(from, "from")), resolve(checked(to, "to"))),
  toNamespacedPath: (path: string) => path,
  dirname: (path: string) => posix.dirname(checked(path)),
  basename: (path: string, suffix = "") => posix.basename(checked(path), checked(suffix, "suffix")),
  extname: (path: string) => posix.extname(checked(path)),
  format,
  parse: (path: string) => posix.parse(checked(path)),
  sep: "/",
  delimiter: ":",
};

export default Object.assign(path, { posix: path });
