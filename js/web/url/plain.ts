// Most URLs and queries are written just as they would be serialised. The standard's parser takes them a code point at
// a time, which costs more than a request on loopback. Whatever is not plainly so is left to it.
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
/** Of characters that none of the three escapes. */
const PATH_QUERY_FRAGMENT =
  /^(\/[\w!$%&()*+,./:;=@~-]*)?(?:\?([\w!$%&()*+,./:;=?@~[\]-]*))?(?:#([\w!$%&()*+,./:;=?@~-]*))?$/;
const DATA = /^data:(?!\/)[!"$->@-~]*$/;
const MAY_HAVE_DOT_SEGMENT = /\/(\.|%2e)/i;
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

/** `rest` is all that follows the port. */
function completed(start: Omit<UrlRecord, "path" | "query" | "fragment">, rest: string): UrlRecord | undefined {
  const parts = PATH_QUERY_FRAGMENT.exec(rest);
  const path = parts?.[1] ?? "/";
  if (parts === null || MAY_HAVE_DOT_SEGMENT.test(path)) return undefined;
  const { scheme, username, password, host, port } = start;
  const segments = path.slice(1).split("/");
  return {
    scheme,
    username,
    password,
    host,
    port,
    path: segments,
    query: parts[2] ?? null,
    fragment: parts[3] ?? null,
  };
}

function parsePlain(text: string, base: UrlRecord | undefined): UrlRecord | undefined {
  if (text[0] === "/") {
    return base !== undefined && base.scheme in DEFAULT_PORTS && text[1] !== "/" ? completed(base, text) : undefined;
  }
  if (DATA.test(text)) {
    const path = text.slice("data:".length);
    return { scheme: "data", username: "", password: "", host: null, port: null, path, query: null, fragment: null };
  }
  const authority = AUTHORITY.exec(text);
  if (authority === null) return undefined;
  const scheme = authority[1];
  const host = plainHost(authority[2]);
  const given = authority[3] === undefined ? null : Number(authority[3]);
  if (host === undefined || (given ?? 0) > LAST_PORT) return undefined;
  const port = given === DEFAULT_PORTS[scheme] ? null : given;
  return completed({ scheme, username: "", password: "", host, port }, text.slice(authority[0].length));
}

/** Null if it is no URL. */
export function parseUrl(text: string, baseURL?: UrlRecord): UrlRecord | null {
  return parsePlain(text, baseURL) ?? standard.parser.basicURLParse(text, { baseURL });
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
