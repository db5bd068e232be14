// The standard's parser takes a URL a code point at a time, which costs more than a request on loopback. Most URLs of
// the web need at most some escapes and their dot segments resolved. Whatever is not plainly so is left to that parser.
import defer * as standard from "./parser.ts";
import type { UrlRecord } from "./parser.ts";

const DEFAULT_PORTS: Record<string, number | undefined> = {
  __proto__: null as never,
  http: 80,
  https: 443,
  ws: 80,
  wss: 443,
};
const LAST_PORT = 65_535;

const AUTHORITY = /^(https?|wss?):\/\/([a-z\d.-]+)(?::(\d{1,5}))?/;
const PATH_QUERY_FRAGMENT = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
/** What the parser drops or reads as something else. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it drops some of them
const IRREGULAR = /[\x00-\x1f\\]/;
const MAY_HAVE_SCHEME_OR_HOST = /^(\/\/|[^/?#]*:)/;
const ESCAPED_IN_PATH = /[ "#<>?^`{}\x7f-\uffff]+/g;
const ESCAPED_IN_QUERY = /[ "#'<>\x7f-\uffff]+/g;
const ESCAPED_IN_FRAGMENT = /[ "<>`\x7f-\uffff]+/g;
/** Most are written just as they would be serialised. */
const NEEDS_NOTHING = /^[\w!$%&()*+,./:;=?@~[\]-]*$/;
const DATA = /^data:(?!\/)[ !"$->@-\uffff]*$/;
const ESCAPED_IN_DATA = /[\x7f-\uffff]+/g;
const MAY_HAVE_DOT_SEGMENT = /(^|\/)(\.|%2e)/i;
const DOT_SEGMENT = /^(?:\.|%2e)(\.|%2e)?$/i;
/** A last label that begins with a digit may be a number. */
const DOMAIN = /(^|\.)[a-z][a-z\d-]*$/;
/** A leading zero would mean octal. */
const IPV4 = /^(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})$/;

function plainHost(text: string): string | number | undefined {
  const parts = IPV4.exec(text);
  if (parts === null) return DOMAIN.test(text) && !text.includes("xn--") ? text : undefined;
  let address = 0;
  for (let index = 1; index <= 4; index++) {
    const part = Number(parts[index]);
    if (part > 255) return undefined;
    address = address * 256 + part;
  }
  return address;
}

function escaped(text: string, runs: RegExp): string {
  return text.replace(runs, (run) => encodeURIComponent(run).replaceAll("'", "%27"));
}

/** Where an escaped path without its leading slash leads from `folder`, which this may change. */
function followed(folder: string[], path: string): string[] {
  const steps = path.split("/");
  if (!MAY_HAVE_DOT_SEGMENT.test(path)) return folder.length === 0 ? steps : folder.concat(steps);
  steps.forEach((step, index) => {
    const dots = DOT_SEGMENT.exec(step);
    if (dots === null) folder.push(step);
    else if (dots[1] !== undefined) folder.pop();
    if (dots !== null && index === steps.length - 1) folder.push("");
  });
  return folder;
}

type Parts = [path: string, query: string | undefined, fragment: string | undefined];

function escapedParts(reference: string): Parts | undefined {
  const { 1: path, 2: query, 3: fragment } = PATH_QUERY_FRAGMENT.exec(reference) as RegExpExecArray;
  if (NEEDS_NOTHING.test(reference)) return [path, query, fragment];
  if (IRREGULAR.test(reference) || reference.startsWith(" ") || reference.endsWith(" ")) return undefined;
  return [
    escaped(path, ESCAPED_IN_PATH),
    query && escaped(query, ESCAPED_IN_QUERY),
    fragment && escaped(fragment, ESCAPED_IN_FRAGMENT),
  ];
}

function pathFrom(base: string[], path: string): string[] {
  if (path === "") return base.slice();
  return path[0] === "/" ? followed([], path.slice(1)) : followed(base.slice(0, -1), path);
}

/** `reference` has no scheme and no host. */
function resolved(base: Omit<UrlRecord, "fragment">, reference: string): UrlRecord | undefined {
  const parts = escapedParts(reference);
  if (parts === undefined) return undefined;
  const { scheme, username, password, host, port } = base;
  const path = pathFrom(base.path as string[], parts[0]);
  const query = parts[1] ?? (parts[0] === "" ? base.query : null);
  return { scheme, username, password, host, port, path, query, fragment: parts[2] ?? null };
}

function parsePlain(text: string, base: UrlRecord | undefined): UrlRecord | undefined {
  if (base !== undefined && base.scheme in DEFAULT_PORTS && !MAY_HAVE_SCHEME_OR_HOST.test(text)) {
    return resolved(base, text);
  }
  if (DATA.test(text) && !text.endsWith(" ")) {
    const path = escaped(text.slice("data:".length), ESCAPED_IN_DATA);
    return { scheme: "data", username: "", password: "", host: null, port: null, path, query: null, fragment: null };
  }
  const authority = AUTHORITY.exec(text);
  if (authority === null) return undefined;
  const scheme = authority[1];
  const host = plainHost(authority[2]);
  const given = authority[3] === undefined ? null : Number(authority[3]);
  if (host === undefined || (given ?? 0) > LAST_PORT) return undefined;
  const port = given === DEFAULT_PORTS[scheme] ? null : given;
  const rest = text.slice(authority[0].length);
  if (rest !== "" && rest[0] !== "/" && rest[0] !== "?" && rest[0] !== "#") return undefined;
  return resolved({ scheme, username: "", password: "", host, port, path: [""], query: null }, rest);
}

/** Null if it is no URL. */
export function parseUrl(text: string, baseURL?: UrlRecord): UrlRecord | null {
  return parsePlain(text, baseURL) ?? standard.parser.basicURLParse(text, { baseURL });
}

function isPlainPart(url: UrlRecord, text: string): boolean {
  return url.scheme in DEFAULT_PORTS && !IRREGULAR.test(text);
}

export function setPath(url: UrlRecord, text: string): void {
  url.path = [];
  if (isPlainPart(url, text)) url.path = followed([], escaped(text.replace(/^\//, ""), ESCAPED_IN_PATH));
  else standard.parser.basicURLParse(text, { url, stateOverride: "path start" });
}

export function setQuery(url: UrlRecord, text: string): void {
  url.query = "";
  if (isPlainPart(url, text)) url.query = escaped(text, ESCAPED_IN_QUERY);
  else standard.parser.basicURLParse(text, { url, stateOverride: "query" });
}

function decoded(text: string): string {
  const spaced = text.replaceAll("+", " ");
  return spaced.includes("%") ? decodeURIComponent(spaced) : spaced;
}

function toPair(text: string): [string, string] {
  const equals = text.indexOf("=");
  try {
    return equals < 0 ? [decoded(text), ""] : [decoded(text.slice(0, equals)), decoded(text.slice(equals + 1))];
  } catch {
    // The standard keeps a stray percent sign, and replaces bytes that are not UTF-8.
    return standard.urlencoded.parseUrlencodedString(text)[0];
  }
}

export function parseQuery(text: string): [string, string][] {
  return text.split("&").filter(Boolean).map(toPair);
}

function encoded(text: string): string {
  if (!/[^\w*.-]/.test(text)) return text;
  const mend = (found: string) => (found === "%20" ? "+" : `%${found.charCodeAt(0).toString(16).toUpperCase()}`);
  return encodeURIComponent(text).replace(/%20|[!'()~]/g, mend);
}

export function serializeQuery(pairs: [string, string][]): string {
  return pairs.map((pair) => `${encoded(pair[0])}=${encoded(pair[1])}`).join("&");
}
