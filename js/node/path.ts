// node:path, which is node:path/posix.
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as patterns from "./path/patterns.ts";
import {
  baseOf,
  checked,
  extensionOf,
  formatParts,
  lastSegment,
  type Parts,
  partsOf,
  route,
  sharedLength,
  simplify,
} from "./path/parts.ts";
import defer * as win32 from "./path/win32.ts";
import defer * as process from "./process.ts";

const isSlash = (character: string): boolean => character === "/";

function isAbsolute(path: string): boolean {
  return checked(path)[0] === "/";
}

function resolve(...paths: string[]): string {
  let joined = "";
  for (let index = paths.length - 1; index >= 0 && joined[0] !== "/"; index--) {
    if (checked(paths[index], `paths[${index}]`) !== "") joined = `${paths[index]}/${joined}`;
  }
  if (joined[0] !== "/") joined = `${process.default.cwd()}/${joined}`;
  // A script may have replaced process.cwd() with one that gives a relative path.
  const root = joined[0] === "/" ? "/" : "";
  return root + simplify(joined.split("/"), root !== "").join("/") || ".";
}

function normalize(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const tail = simplify(path.split("/"), root !== "").join("/");
  if (root !== "" && tail === "") return root;
  return `${root}${tail || "."}${path.endsWith("/") ? "/" : ""}`;
}

function join(...paths: string[]): string {
  return normalize(paths.filter((path) => checked(path) !== "").join("/"));
}

function relative(from: string, to: string): string {
  checked(from, "from");
  checked(to, "to");
  const start = simplify(resolve(from).split("/"), true);
  const end = simplify(resolve(to).split("/"), true);
  return route(start, end, sharedLength(start, end)).join("/");
}

function dirname(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const { start } = lastSegment(path, root.length, isSlash);
  if (start === root.length) return root || ".";
  return root !== "" && start === 2 ? "//" : path.slice(0, start - 1);
}

function basename(path: string, suffix = ""): string {
  checked(suffix, "suffix");
  return baseOf(checked(path), suffix, 0, isSlash);
}

function extname(path: string): string {
  return extensionOf(basename(path));
}

function format(parts: Partial<Parts>): string {
  return formatParts(parts, "/");
}

function parse(path: string): Parts {
  const parts = partsOf(path, isAbsolute(path) ? 1 : 0, isSlash);
  // Only here does Node find an extension in `..`.
  return parts.base === ".." && path.startsWith("/..") && parts.dir === "/" ? { ...parts, ext: ".", name: "." } : parts;
}

function toNamespacedPath(path: string): string {
  return path;
}

function matchesGlob(path: string, pattern: string): boolean {
  return patterns.compile(checked(pattern, "pattern")).match(checked(path));
}

const path = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob,
  sep: "/",
  delimiter: ":",
};
defineLazy(path, "win32", () => win32.default, true);

export default Object.assign(path, { posix: path, _makeLong: toNamespacedPath });
