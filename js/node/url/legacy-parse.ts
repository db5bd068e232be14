// url.parse(): the lenient parser that came before the URL Standard's.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: a URL is trimmed of them
import { invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import defer * as idna from "../../web/url/idna.ts";
import defer * as querystring from "../querystring.ts";
import { formatParts, isScript, isSlashed, type Parts, pathOf, percentEncode } from "./legacy-parts.ts";

const BLANK = /[\0- \xa0\ufeff]/;
const PROTOCOL = /^[a-z0-9.+-]+:/i;
const PLAIN_PATH = /^\/\/?(?!\/)[^\s#]*$/;
const USER_AND_HOST = /^\/\/[^@/]+@[^@/]/;
const ENDS_HOST = /[ "%';<>\\^`{|}]|$/;
const UNSAFE = /[\t\n\r "'<>\\^`{|}]/g;
const FORBIDDEN_IN_NAME = /[\0\t\n\r #%/:<>?@[\\\]^|]/;
const FORBIDDEN_IN_ADDRESS = /[\0\t\n\r #%/<>?@\\^|]/;
const LONGEST_HOSTNAME = 255;

function cutAt(text: string, pattern: RegExp): [before: string, from: string] {
  const at = text.search(pattern);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at)];
}

function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && BLANK.test(text[start])) start++;
  while (end > start && BLANK.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/** Moves the port out of `host`, into `port`, and the rest into `hostname`. */
export function splitHost(parts: Parts): void {
  const [hostname, port] = cutAt(parts.host ?? "", /:\d*$/);
  if (port.length > 1) parts.port = port.slice(1);
  if (hostname) parts.hostname = hostname;
}

function normalHostname(hostname: string, isAddress: boolean, input: string): string {
  if (hostname === "" || hostname.length > LONGEST_HOSTNAME) return "";
  const lowered = hostname.toLowerCase();
  const needsTables = !isAddress && /[^\0-\x7f]|(?:^|\.)xn--/.test(lowered);
  const ascii = needsTables ? idna.toASCII(lowered, { checkBidi: true, checkJoiners: true }) : lowered;
  if (ascii && !(isAddress ? FORBIDDEN_IN_ADDRESS : FORBIDDEN_IN_NAME).test(ascii)) return ascii;
  throw Object.assign(quietlyCodedError(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input });
}

/** Reads the user, host and port at the start of `text`, and gives what follows them. */
function readAuthority(parts: Parts, text: string, input: string): string {
  const [written, path] = cutAt(text, /[#/?]/);
  const authority = written.replace(/[\t\n\r]/g, "");
  const at = authority.lastIndexOf("@");
  if (at >= 0) parts.auth = decodeURIComponent(authority.slice(0, at));
  const [host, spilled] = cutAt(authority.slice(at + 1), ENDS_HOST);
  parts.host = host;
  splitHost(parts);

  const given = parts.hostname ?? "";
  const isAddress = given.startsWith("[") && given.endsWith("]");
  if (!isAddress && given.includes(":")) throw invalidArgValue("url", "Invalid port in url", input);
  const hostname = normalHostname(given, isAddress, input);
  parts.host = hostname + (parts.port ? `:${parts.port}` : "");
  parts.hostname = isAddress ? hostname.slice(1, -1) : hostname;
  const rest = spilled + path;
  return isAddress && !rest.startsWith("/") ? `/${rest}` : rest;
}

/** Reads all that precedes the path, and gives the rest. */
function readOrigin(parts: Parts, text: string, slashesDenoteHost: boolean, input: string): string {
  const protocol = PROTOCOL.exec(text)?.[0] ?? "";
  const rest = text.slice(protocol.length);
  if (protocol) parts.protocol = protocol.toLowerCase();
  if (isScript(parts.protocol)) return rest;
  if (rest.startsWith("//") && (slashesDenoteHost || protocol || USER_AND_HOST.test(rest))) {
    parts.slashes = true;
    return readAuthority(parts, rest.slice(2), input);
  }
  return protocol && !isSlashed(protocol) ? readAuthority(parts, rest, input) : rest;
}

export function parseInto(parts: Parts, input: string, parsesQuery?: boolean, slashesDenoteHost = false): void {
  const [head, tail] = cutAt(trim(input), /[?#]/);
  const text = head.replaceAll("\\", "/") + tail;
  // What a server sees in a request is taken as it is.
  const isPlain = !slashesDenoteHost && !head.includes("@") && PLAIN_PATH.test(text);
  let rest = isPlain ? text : readOrigin(parts, text, slashesDenoteHost, input);
  if (!isPlain && !isScript(parts.protocol)) rest = rest.replace(UNSAFE, percentEncode);

  const [located, hash] = cutAt(rest, /#/);
  const [pathname, search] = cutAt(located, /\?/);
  parts.hash = hash || null;
  parts.search = search || null;
  if (parsesQuery) parts.query = querystring.default.parse(search.slice(1));
  else if (search) parts.query = search.slice(1);
  parts.pathname = pathname || (isSlashed(parts.protocol) && parts.hostname ? "/" : null);
  parts.path = pathOf(parts);
  parts.href = isPlain ? text : formatParts(parts);
}
