// What POSIX and Windows paths share, once the root has been told from the rest.
import { validateObject, validateString } from "../../core/internal/validate.ts";

export interface Parts {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

/** Whether a character parts two segments. */
export type IsSeparator = (character: string) => boolean;

export function checked(value: unknown, name = "path"): string {
  validateString(value, name);
  return value;
}

/** Drops empty segments and `.`, and lets `..` take back what precedes it. */
export function simplify(segments: string[], isAbsolute: boolean): string[] {
  const kept: string[] = [];
  for (let index = 0; index < segments.length; index++) {
    const segment = segments[index];
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept[kept.length - 1] !== "..") kept.pop();
    else if (!isAbsolute) kept.push(segment);
  }
  return kept;
}

/** Where the last segment lies, without separators after it. It is empty if there is only the root. */
export function lastSegment(path: string, rootEnd: number, isSeparator: IsSeparator): { start: number; end: number } {
  let end = path.length;
  while (end > rootEnd && isSeparator(path[end - 1])) end--;
  let start = end;
  while (start > rootEnd && !isSeparator(path[start - 1])) start--;
  return { start, end };
}

export function extensionOf(base: string): string {
  const dot = base.lastIndexOf(".");
  return dot <= 0 || base === ".." ? "" : base.slice(dot);
}

export function baseOf(path: string, suffix: string, rootEnd: number, isSeparator: IsSeparator): string {
  const { start, end } = lastSegment(path, rootEnd, isSeparator);
  const base = path.slice(start, end);
  if (suffix === "" || suffix.length > path.length) return base;
  if (suffix === path) return "";
  if (base.length > suffix.length && base.endsWith(suffix)) return base.slice(0, -suffix.length);
  // Node keeps the separators at the end if the name runs out while it is comparing.
  return suffix !== base && suffix.endsWith(base) ? path.slice(start) : base;
}

export function partsOf(path: string, rootEnd: number, isSeparator: IsSeparator): Parts {
  const { start, end } = lastSegment(path, rootEnd, isSeparator);
  const root = path.slice(0, rootEnd);
  const base = path.slice(start, end);
  const ext = extensionOf(base);
  const dir = start > rootEnd ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

export function formatParts(parts: Partial<Parts>, separator: string): string {
  validateObject(parts, "pathObject");
  const { root, dir, name, ext } = parts;
  const extension = !ext || ext[0] === "." ? ext : `.${ext}`;
  const base = parts.base || `${name || ""}${extension || ""}`;
  return !dir || dir === root ? `${root || ""}${base}` : `${dir}${separator}${base}`;
}

/** How many segments the two lists begin with in common. */
export function sharedLength(left: string[], right: string[]): number {
  const difference = left.findIndex((segment, index) => segment !== right[index]);
  return difference < 0 ? left.length : difference;
}

/** The segments that lead from one folder to another, which share their first `shared`. */
export function route(from: string[], to: string[], shared: number): string[] {
  return [...from.slice(shared).fill(".."), ...to.slice(shared)];
}
