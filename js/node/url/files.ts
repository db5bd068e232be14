// Between `file:` URLs and paths.
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import defer * as idna from "../../web/url/idna.ts";
import { URL } from "../../web/url.ts";
import defer * as win32 from "../path/win32.ts";
import defer * as path from "../path.ts";
import defer * as querystring from "../querystring.ts";

type Options = { windows?: boolean } | null;

function badPath(reason: string, input: URL): Error {
  return Object.assign(codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", `File URL path ${reason}`), { input });
}

function fileUrl(location: string | URL, options: Options | undefined): URL {
  const url = typeof location === "string" ? new URL(location) : location;
  const isLegacy = url && ("auth" in Object(url) || "path" in Object(url));
  if (!url?.href || !url.protocol || isLegacy) {
    throw invalidArgType("path", "of type string or an instance of URL", location);
  }
  if (url.protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "" && !options?.windows) {
    throw codedError(TypeError, "ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  }
  return url;
}

/** @param pathname The URL's, decoded. */
function windowsPath(url: URL, pathname: string): string {
  const tail = pathname.replaceAll("/", "\\");
  if (url.hostname !== "") return `\\\\${idna.toUnicode(url.hostname).domain}${tail}`;
  if (!/^\\[a-z]:/i.test(tail)) throw badPath("must be absolute", url);
  return tail.slice(1);
}

export function fileURLToPath(location: string | URL, options?: Options): string {
  const url = fileUrl(location, options);
  if (options?.windows) {
    if (/%2f|%5c/i.test(url.pathname)) throw badPath("must not include encoded \\ or / characters", url);
    return windowsPath(url, decodeURIComponent(url.pathname));
  }
  if (/%2f/i.test(url.pathname)) throw badPath("must not include encoded / characters", url);
  return decodeURIComponent(url.pathname);
}

/** For a path that is not UTF-8. */
export function fileURLToPathBuffer(location: string | URL, options?: Options): Uint8Array {
  const url = fileUrl(location, options);
  return querystring.default.unescapeBuffer(options?.windows ? windowsPath(url, url.pathname) : url.pathname);
}

/** The parser encodes the other characters that need it. These it would drop, keep or read as syntax. */
function escapePath(text: string): string {
  return text.replace(/[\0- #%?[\\\]^|~]/g, (character) => (character === "~" ? "%7E" : encodeURIComponent(character)));
}

function shareToUrl(share: string): URL {
  const [, host, rest] = /^\\\\(?:\?\\UNC\\)?([^\\]*)(.*)$/s.exec(share) as string[];
  if (rest === "") throw invalidArgValue("path", share, "Missing UNC resource path");
  if (host === "") throw invalidArgValue("path", share, "Empty UNC servername");
  return new URL(`file://${host === "?" ? "" : host}${escapePath(rest.replaceAll("\\", "/"))}`);
}

export function pathToFileURL(file: string, options?: Options): URL {
  validateString(file, "path");
  const windows = options?.windows;
  if (windows && file.startsWith("\\\\")) return shareToUrl(file);
  const resolved = windows ? win32.default.resolve(file) : path.default.resolve(file);
  if (windows && resolved.startsWith("\\\\")) return shareToUrl(resolved);
  const slashed = windows ? resolved.replaceAll("\\", "/").replace(/^\/?/, "/") : resolved;
  const isFolder = file.endsWith("/") || (windows && file.endsWith("\\"));
  return new URL(`file://${escapePath(slashed)}${isFolder && !slashed.endsWith("/") ? "/" : ""}`);
}
