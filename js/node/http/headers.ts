// The methods that keep an outgoing message's headers until its head is written.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import defer * as errors from "./errors.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { isFieldText, validateHeaderName, validateHeaderValue } from "./syntax.ts";

/** Packages find this symbol by its description, and expect the table to be as Node's. */
export const HEADERS = Symbol("kOutHeaders");
export const UNIQUE_HEADERS = Symbol("unique headers");

/** By lower-case name: the name as it was given, and the value or values. */
export type HeaderTable = Record<string, [name: string, value: unknown]>;

export function uniqueHeadersFrom(option: unknown): Set<string> | null {
  return Array.isArray(option) ? new Set(option.map((name: string) => name.toLowerCase())) : null;
}

/** The value of each line that a header takes. */
export function linesOf(message: OutgoingMessage, key: string, values: unknown[]): unknown[] {
  const isOneLine = (key === "cookie" && values.length > 1) || message[UNIQUE_HEADERS]?.has(key);
  return isOneLine ? [values.join("; ")] : values;
}

function checkHeader(message: OutgoingMessage, action: string, name: string, value: unknown): void {
  if (message._header) throw errors.headersSent(action);
  validateHeaderName(name);
  validateHeaderValue(name, value, message._isLenientHeaderValidation());
}

function entriesOf(message: OutgoingMessage): [string, HeaderTable[string]][] {
  return Object.entries(message[HEADERS] ?? {});
}

export const headerMethods = {
  setHeader(this: OutgoingMessage, name: string, value: unknown): OutgoingMessage {
    checkHeader(this, "set", name, value);
    this[HEADERS] ??= Object.create(null) as HeaderTable;
    this[HEADERS][name.toLowerCase()] = [name, value];
    return this;
  },

  appendHeader(this: OutgoingMessage, name: string, value: unknown): OutgoingMessage {
    checkHeader(this, "append", name, value);
    const entry = this[HEADERS]?.[name.toLowerCase()];
    if (entry === undefined) return this.setHeader(name, value);
    const values = Array.isArray(entry[1]) ? entry[1] : [entry[1]];
    for (const each of [value].flat()) values.push(each);
    entry[1] = values;
    return this;
  },

  setHeaders(this: OutgoingMessage, headers: Map<string, unknown>): OutgoingMessage {
    if (this._header) throw errors.headersSent("set");
    if (Array.isArray(headers) || typeof headers?.keys !== "function" || typeof headers.get !== "function") {
      throw invalidArgType("headers", "an instance of Headers or Map", headers);
    }
    // A Headers object gives each cookie by itself.
    const cookies: unknown[] = [];
    for (const [name, value] of headers) {
      if (name === "set-cookie") cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader("set-cookie", cookies.flat());
    return this;
  },

  getHeader(this: OutgoingMessage, name: string): unknown {
    validateString(name, "name");
    return this[HEADERS]?.[name.toLowerCase()]?.[1];
  },

  hasHeader(this: OutgoingMessage, name: string): boolean {
    validateString(name, "name");
    return this[HEADERS]?.[name.toLowerCase()] !== undefined;
  },

  getHeaderNames(this: OutgoingMessage): string[] {
    return Object.keys(this[HEADERS] ?? {});
  },

  getRawHeaderNames(this: OutgoingMessage): string[] {
    return entriesOf(this).map(([, [name]]) => name);
  },

  getHeaders(this: OutgoingMessage): Record<string, unknown> {
    const headers: Record<string, unknown> = Object.create(null);
    for (const [key, [, value]] of entriesOf(this)) headers[key] = value;
    return headers;
  },

  _renderHeaders(this: OutgoingMessage): Record<string, unknown> {
    if (this._header) throw errors.headersSent("render");
    return Object.fromEntries(Object.values(this[HEADERS] ?? {}));
  },

  /** A header that would be added by default then is not. */
  removeHeader(this: OutgoingMessage, name: string): void {
    validateString(name, "name");
    if (this._header) throw errors.headersSent("remove");
    const key = name.toLowerCase();
    if (key === "connection") this._removedConnection = true;
    else if (key === "content-length") this._removedContLen = true;
    else if (key === "transfer-encoding") this._removedTE = true;
    else if (key === "date") this.sendDate = false;
    delete this[HEADERS]?.[key];
  },

  addTrailers(this: OutgoingMessage, trailers: Record<string, unknown> | [string, unknown][]): void {
    this._trailer = "";
    for (const [name, given] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, "Trailer name");
      for (const value of Array.isArray(given) ? linesOf(this, name.toLowerCase(), given) : [given]) {
        const text = `${value}`;
        if (!isFieldText(text, this._isLenientHeaderValidation())) {
          throw errors.invalidCharacter("trailer content", name);
        }
        this._trailer += `${name}: ${text}\r\n`;
      }
    }
  },
};

export type HeaderMethods = typeof headerMethods;
