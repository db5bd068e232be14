// node:path/win32: Windows paths, for scripts that handle another machine's.
import path from "../path.ts";
import defer * as process from "../process.ts";
import {
  baseOf,
  checked,
  extensionOf,
  formatParts,
  type Parts,
  partsOf,
  route,
  sharedLength,
  simplify,
} from "./parts.ts";
import defer * as patterns from "./patterns.ts";

const DRIVE = /^[a-z]:/i;
/** `\\server\share`, or a device's `\\.\name` or `\\?\name`. */
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const ROOT = /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+[\\/]?|[a-z]:[\\/]?|[\\/]|)/i;
const RESERVED_NAME = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³])$/i;

interface Rooted {
  /** A drive, a share or a device's namespace. Empty if the path names none. */
  device: string;
  isAbsolute: boolean;
  tail: string;
}

const isSlash = (character: string): boolean => character === "\\" || character === "/";

function rootLength(text: string): number {
  return ROOT.exec(text)?.[0].length ?? 0;
}

function splitRoot(text: string): Rooted {
  const share = SHARE.exec(text);
  if (share === null) {
    const device = DRIVE.test(text) ? text.slice(0, 2) : "";
    return { device, isAbsolute: isSlash(text[device.length]), tail: text.slice(device.length) };
  }
  const [whole, server, name] = share;
  if (server === "." || server === "?") return { device: `\\\\${server}`, isAbsolute: true, tail: text.slice(4) };
  return { device: `\\\\${server}\\${name}`, isAbsolute: true, tail: text.slice(whole.length) };
}

function simplified(tail: string, isAbsolute: boolean): string {
  return simplify(tail.split(/[\\/]/), isAbsolute).join("\\");
}

/** Such as `NUL:`, with its colon. Empty if `text` does not begin with one. */
function reservedDevice(text: string): string {
  const end = text.indexOf(":") + 1;
  return end > 0 && RESERVED_NAME.test(text.slice(0, end - 1)) ? text.slice(0, end) : "";
}

function isAbsolute(text: string): boolean {
  return /^(?:[a-z]:)?[\\/]/i.test(checked(text));
}

function resolve(...paths: string[]): string {
  const result: Rooted = { device: "", isAbsolute: false, tail: "" };
  function prepend(text: string): void {
    const { device, isAbsolute, tail } = splitRoot(text);
    if (device && result.device && device.toLowerCase() !== result.device.toLowerCase()) return;
    result.device ||= device;
    if (result.isAbsolute) return;
    result.tail = `${tail}\\${result.tail}`;
    result.isAbsolute = isAbsolute;
  }
  const isComplete = () => result.isAbsolute && result.device !== "";
  for (let index = paths.length - 1; index >= 0 && !isComplete(); index--) {
    prepend(checked(paths[index], `paths[${index}]`));
  }
  if (!isComplete()) prepend(process.default.cwd());
  return `${result.device}${result.isAbsolute ? "\\" : ""}${simplified(result.tail, result.isAbsolute)}` || ".";
}

/** As splitRoot(), but a reserved name counts as the device. */
function splitDevice(text: string): Rooted {
  const rooted = splitRoot(text);
  const isNamespace = rooted.device === "\\\\." || rooted.device === "\\\\?";
  const reserved = reservedDevice(isNamespace ? rooted.tail : text);
  if (reserved === "") return rooted;
  const device = isNamespace ? `\\\\?\\${reserved}` : reserved;
  return { device, isAbsolute: isNamespace, tail: text.slice(device.length) };
}

function normalize(text: string): string {
  if (checked(text).length < 2) return text === "/" ? "\\" : text || ".";
  const { device, isAbsolute, tail } = splitDevice(text);
  let rest = simplified(tail, isAbsolute) || (isAbsolute ? "" : ".");
  if (rest !== "" && isSlash(text[text.length - 1])) rest += "\\";
  // What was relative must not come to look like a drive or a device.
  const looksLikeDrive = !isAbsolute && device === "" && (DRIVE.test(rest) || /:(?:[\\/]|$)/.test(text));
  const looksReserved = RESERVED_NAME.test(text.slice(0, text.indexOf(":")));
  if (looksLikeDrive || looksReserved) return `.\\${device}${rest}`;
  return `${device}${isAbsolute ? "\\" : ""}${rest}`;
}

function join(...paths: string[]): string {
  const given = paths.filter((text) => checked(text) !== "");
  let joined = given.join("\\");
  // Joining must not make up a share.
  if (!/^[\\/]{2}[^\\/]/.test(given[0] ?? "")) joined = joined.replace(/^[\\/]{2,}/, "\\");
  return joined.split("\\").some(reservedDevice) ? joined.replaceAll("/", "\\") : normalize(joined);
}

function relative(from: string, to: string): string {
  checked(from, "from");
  checked(to, "to");
  const target = resolve(to);
  const segmentsOf = (text: string) => text.split("\\").filter((segment) => segment !== "");
  const start = segmentsOf(resolve(from).toLowerCase());
  const shared = sharedLength(start, segmentsOf(target.toLowerCase()));
  const end = segmentsOf(target);
  if (shared === 0 && start.length > 0 && end.length > 0) return target;
  return route(start, end, shared).join("\\");
}

function toNamespacedPath(text: string): string {
  if (typeof text !== "string" || text === "") return text;
  const resolved = resolve(text);
  if (resolved.length <= 2) return text;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

function dirname(text: string): string {
  return parse(text).dir || ".";
}

function basename(text: string, suffix = ""): string {
  checked(suffix, "suffix");
  return baseOf(text, suffix, DRIVE.test(checked(text)) ? 2 : 0, isSlash);
}

function extname(text: string): string {
  return extensionOf(basename(text));
}

function format(parts: Partial<Parts>): string {
  return formatParts(parts, "\\");
}

function parse(text: string): Parts {
  return partsOf(text, rootLength(checked(text)), isSlash);
}

function matchesGlob(text: string, pattern: string): boolean {
  return patterns.compile(checked(pattern, "pattern"), { platform: "win32" }).match(checked(text));
}

const win32 = {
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
  sep: "\\",
  delimiter: ";",
};

export default Object.assign(win32, { win32, posix: path, _makeLong: toNamespacedPath });
