// The WHATWG half of node:url.
import { codedError, invalidArgType } from "../core/internal/errors.ts";
import { validateString } from "../core/internal/validate.ts";
import { URL, URLSearchParams } from "../web/url.ts";
import defer * as path from "./path.ts";

function fileURLToPath(location: string | URL): string {
  const url = typeof location === "string" ? new URL(location) : location;
  if (!url?.href || !url.protocol) throw invalidArgType("path", "of type string or an instance of URL", location);
  if (url.protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "") {
    throw codedError(TypeError, "ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  }
  if (/%2f/i.test(url.pathname)) {
    throw codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  }
  return decodeURIComponent(url.pathname);
}

function percentEncode(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function pathToFileURL(file: string): URL {
  validateString(file, "path");
  const resolved = path.default.resolve(file);
  const slash = file.endsWith("/") && !resolved.endsWith("/") ? "/" : "";
  // The parser encodes the other characters that need it. These it would drop, keep or read as syntax.
  return new URL(`file://${resolved.replace(/[\0- #%?[\\\]^|~]/g, percentEncode)}${slash}`);
}

function domainToASCII(domain: string): string {
  return URL.parse(`ws://${domain}`)?.hostname ?? "";
}

export default { URL, URLSearchParams, domainToASCII, fileURLToPath, pathToFileURL };
