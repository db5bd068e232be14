// node:url
import { invalidArgType } from "../core/internal/errors.ts";
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as idna from "../web/url/idna.ts";
import { URL, URLSearchParams } from "../web/url.ts";
import { fileURLToPath, fileURLToPathBuffer, pathToFileURL } from "./url/files.ts";
import defer * as legacy from "./url/legacy.ts";

function domainToASCII(domain: string): string {
  return URL.parse(`ws://${domain}`)?.hostname ?? "";
}

function domainToUnicode(domain: string): string {
  const ascii = domainToASCII(domain);
  return ascii.includes("xn--") ? idna.toUnicode(ascii).domain : ascii;
}

function urlToHttpOptions(url: URL): Record<string, unknown> {
  if (Object(url) !== url) throw invalidArgType("url", "of type object", url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options: Record<string, unknown> = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.startsWith("[") ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ""}${search || ""}`,
    href,
  };
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

const url = {
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  fileURLToPathBuffer,
  pathToFileURL,
  urlToHttpOptions,
};
defineLazy(url, "Url", () => legacy.Url, true);
defineLazy(url, "format", () => legacy.format, true);
defineLazy(url, "parse", () => legacy.parse, true);
defineLazy(url, "resolve", () => legacy.resolve, true);
defineLazy(url, "resolveObject", () => legacy.resolveObject, true);

export default url;
