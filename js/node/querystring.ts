// node:querystring. A script may replace `escape` and `unescape`, which the other functions then use.
import { codedError } from "../core/internal/errors.ts";
import defer * as buffers from "./buffer/buffer.ts";

export type ParsedQuery = Record<string, string | string[]>;
type Convert = (text: string) => string;

const DEFAULT_MAX_KEYS = 1000;
const ESCAPE = /%([0-9a-f]{2})/gi;

function unescapeBuffer(text: string, decodesPlus?: boolean): Uint8Array {
  const spaced = decodesPlus ? text.replaceAll("+", " ") : text;
  const bytes = spaced.replace(ESCAPE, (_escape, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return buffers.Buffer.from(bytes, "latin1");
}

function unescapeText(text: string, decodesPlus?: boolean): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, decodesPlus).toString();
  }
}

/** Node takes any surrogate for the first half of a pair, and what follows it for the second. */
function mendSurrogates(text: string): string {
  const mended = text.replace(/[\ud800-\udfff]./gs, (pair) =>
    String.fromCharCode(0xd800 | (pair.charCodeAt(0) & 0x3ff), 0xdc00 | (pair.charCodeAt(1) & 0x3ff)),
  );
  if (!mended.isWellFormed()) throw codedError(URIError, "ERR_INVALID_URI", "URI malformed");
  return mended;
}

function escapeText(value: unknown): string {
  const text = `${value}`;
  return encodeURIComponent(text.isWellFormed() ? text : mendSurrogates(text));
}

function asText(value: unknown): string {
  const isShown = ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value);
  return isShown ? `${value}` : "";
}

function stringify(
  fields: unknown,
  separator?: string,
  equals?: string,
  options?: { encodeURIComponent?: Convert },
): string {
  if (fields === null || typeof fields !== "object") return "";
  const encode = typeof options?.encodeURIComponent === "function" ? options.encodeURIComponent : querystring.escape;
  const pairs: string[] = [];
  for (const [key, value] of Object.entries(fields)) {
    const start = encode(key) + (equals || "=");
    for (const item of Array.isArray(value) ? value : [value]) pairs.push(start + encode(asText(item)));
  }
  return pairs.join(separator || "&");
}

function decoderFor(decode: Convert): Convert {
  if (decode === unescapeText) {
    return (text) => {
      const spaced = text.replaceAll("+", " ");
      return /%[0-9a-f]{2}/i.test(text) ? unescapeText(spaced) : spaced;
    };
  }
  return (text) => {
    const spaced = text.replaceAll("+", "%20");
    try {
      return spaced && decode(spaced);
    } catch {
      return unescapeText(spaced, true);
    }
  };
}

interface ParseOptions {
  maxKeys?: number;
  decodeURIComponent?: Convert;
}

function parse(text: unknown, separator?: string, equals?: string, options?: ParseOptions): ParsedQuery {
  const fields: ParsedQuery = Object.create(null);
  if (typeof text !== "string") return fields;
  const maxKeys = typeof options?.maxKeys === "number" ? options.maxKeys : DEFAULT_MAX_KEYS;
  const custom = options?.decodeURIComponent;
  const decode = decoderFor(typeof custom === "function" ? custom : querystring.unescape);
  const sign = String(equals || "=");
  const limit = maxKeys > 0 && Number.isInteger(maxKeys) ? Math.min(maxKeys, text.length + 1) : undefined;
  for (const pair of text.split(String(separator || "&"), limit)) {
    if (pair === "") continue;
    const at = pair.indexOf(sign);
    const key = decode(at < 0 ? pair : pair.slice(0, at));
    const value = at < 0 ? "" : decode(pair.slice(at + sign.length));
    const earlier = fields[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else fields[key] = earlier === undefined ? value : [earlier, value];
  }
  return fields;
}

const querystring = {
  unescapeBuffer,
  unescape: unescapeText,
  escape: escapeText,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

export default querystring;
