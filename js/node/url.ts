// node:url
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as idna from "../web/url/idna.ts";
import { URL, URLSearchParams } from "../web/url.ts";
import { fileURLToPath, fileURLToPathBuffer, pathToFileURL } from "./url/files.ts";
import { urlToHttpOptions } from "./url/http-options.ts";
import defer * as legacy from "./url/legacy.ts";

function domainToASCII(domain: string): string {
  return URL.parse(`ws://${domain}`)?.hostname ?? "";
}

function domainToUnicode(domain: string): string {
  const ascii = domainToASCII(domain);
  return ascii.includes("xn--") ? idna.toUnicode(ascii).domain : ascii;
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
