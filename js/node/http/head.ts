// Writes out a message's head, and with that settles how its body is framed and whether its connection is kept.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import defer * as errors from "./errors.ts";
import { HEADERS, type HeaderTable, linesOf } from "./headers.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { SAYS_CHUNKED, validateHeaderName, validateHeaderValue } from "./syntax.ts";

const SAYS_CLOSE = /\bclose\b/i;

/** The headers whose presence matters, as bits. */
const CONNECTION = 1;
const LENGTH = 2;
const CODING = 4;
const DATE = 8;
const EXPECT = 16;
const TRAILER = 32;

const date = { second: Number.NaN, line: "" };

function dateLine(): string {
  const second = Math.floor(Date.now() / 1000);
  if (second !== date.second) {
    date.second = second;
    date.line = `Date: ${new Date(second * 1000).toUTCString()}\r\n`;
  }
  return date.line;
}

/** Takes an object, a list of pairs, or a list in which names and values take turns. */
export function forEachHeader(headers: object, visit: (name: string, value: unknown) => void): void {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) visit(name, (headers as Record<string, unknown>)[name]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) visit(name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue("headers", headers);
    for (let index = 0; index < headers.length; index += 2) visit(headers[index], headers[index + 1]);
  }
}

class HeadWriter {
  readonly #message: OutgoingMessage;
  #text: string;
  #seen = 0;

  constructor(message: OutgoingMessage, firstLine: string) {
    this.#message = message;
    this.#text = firstLine;
  }

  /** setHeader() has checked these, but a list may have been changed since. */
  addTable(table: HeaderTable): void {
    for (const key in table) {
      const entry = table[key];
      if (typeof entry[1] === "object") this.addUnchecked(entry[0], entry[1]);
      else this.#addLine(entry[0], key, entry[1]);
    }
  }

  addUnchecked(name: string, given: unknown): void {
    validateHeaderName(name);
    const key = name.toLowerCase();
    for (const value of Array.isArray(given) ? linesOf(this.#message, key, given) : [given]) {
      validateHeaderValue(name, value, this.#message._isLenientHeaderValidation());
      this.#addLine(name, key, value);
    }
  }

  #addLine(name: string, key: string, given: unknown): void {
    const message = this.#message;
    let value = `${given}`;
    switch (key) {
      case "connection":
        this.#seen |= CONNECTION;
        message._removedConnection = false;
        if (SAYS_CLOSE.test(value)) message._last = true;
        else message.shouldKeepAlive = true;
        break;
      case "content-length":
        this.#seen |= LENGTH;
        message._removedContLen = false;
        message._contentLength = Number(value);
        break;
      case "transfer-encoding":
        this.#seen |= CODING;
        message._removedTE = false;
        message.chunkedEncoding ||= SAYS_CHUNKED.test(value);
        break;
      case "content-disposition":
        // A head goes out as UTF-8 with a body of text. As in Node, this undoes that for a file's name.
        if (message._contentLength) value = Buffer.from(value, "latin1").toString();
        break;
      case "keep-alive":
        message._defaultKeepAlive = false;
        break;
      case "date":
        this.#seen |= DATE;
        break;
      case "expect":
        this.#seen |= EXPECT;
        break;
      case "trailer":
        this.#seen |= TRAILER;
        break;
    }
    this.#text += `${name}: ${value}\r\n`;
  }

  has(headers: number): boolean {
    return (this.#seen & headers) !== 0;
  }

  /** Adds the headers that were not given. */
  finish(): string {
    const message = this.#message;
    if (message.sendDate && !this.has(DATE)) this.#text += dateLine();
    if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
      // The peer may or may not wait for a last chunk, so the connection cannot be used again.
      message.chunkedEncoding = false;
      message.shouldKeepAlive = false;
    }
    if (message._removedConnection) message._last = !message.shouldKeepAlive;
    else if (!this.has(CONNECTION)) this.#text += this.#chooseConnection();
    if (!this.has(LENGTH | CODING)) this.#text += this.#chooseFraming();
    if (this.has(TRAILER) && !message.chunkedEncoding) throw errors.trailersNeedChunks();
    return `${this.#text}\r\n`;
  }

  #chooseConnection(): string {
    const message = this.#message;
    const canMarkEnd = this.has(LENGTH) || message.useChunkedEncodingByDefault || !!message.agent;
    if (!message.shouldKeepAlive || !canMarkEnd) {
      message._last = true;
      return "Connection: close\r\n";
    }
    if (message.maxRequestsOnConnectionReached) return "Connection: close\r\n";
    if (!message._keepAliveTimeout || !message._defaultKeepAlive) return "Connection: keep-alive\r\n";
    const { _maxRequestsPerSocket: most = 0 } = message;
    const limit = most >= 1 ? `, max=${most}` : "";
    return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${limit}\r\n`;
  }

  #chooseFraming(): string {
    const message = this.#message;
    if (!message._hasBody) {
      message.chunkedEncoding = false;
      return "";
    }
    if (message.useChunkedEncodingByDefault) {
      if (typeof message._contentLength === "number" && !message._removedContLen && !this.has(TRAILER)) {
        return `Content-Length: ${message._contentLength}\r\n`;
      }
      if (!message._removedTE) {
        message.chunkedEncoding = true;
        return "Transfer-Encoding: chunked\r\n";
      }
    }
    // Only closing the connection can mark the body's end.
    message._last = true;
    return "";
  }
}

/** The head then waits in `_header` for the first of the body, unless the peer must see it before that is sent. */
export function storeHead(message: OutgoingMessage, firstLine: string, headers: object | null | undefined): void {
  const writer = new HeadWriter(message, firstLine);
  if (headers && headers === message[HEADERS]) writer.addTable(headers as HeaderTable);
  else if (headers) forEachHeader(headers, (name, value) => writer.addUnchecked(name, value));
  message._header = writer.finish();
  message._headerSent = false;
  if (writer.has(EXPECT)) message._send("");
}
