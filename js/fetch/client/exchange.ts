// A request as it is to be written, and the handle by which fetch controls it.
import { isFieldText } from "../../node/http/syntax.ts";
import type { Controller, DispatchOptions, OwnHandler } from "../dispatcher.ts";
import { loadErrors } from "../undici.ts";
import { Publisher } from "./channels.ts";
import type { Connection } from "./connection.ts";

const EXPECT_A_BODY = ["PUT", "POST", "PATCH", "QUERY", "PROPFIND", "PROPPATCH"];
const CONNECTION_OPTIONS = /^[ \t]*[\w!#$%&'*+.^`|~-]+[ \t]*(,[ \t]*[\w!#$%&'*+.^`|~-]+[ \t]*)*$/;
const SAYS_CLOSE = /(^|,)\s*close\s*(,|$)/i;

function invalidHeader(name: string): Error {
  return new (loadErrors().InvalidArgumentError)(`invalid ${name} header`);
}

export class Exchange implements Controller {
  readonly options: DispatchOptions;
  readonly handler: OwnHandler;
  readonly publisher: Publisher | undefined;
  /** Set while it has one. */
  connection: Connection | undefined;
  rawHeaders: string[] | undefined;
  /** What the request says of its body's length. */
  length: number | undefined;
  /** The connection is not to be used again. A server may well be wrong about where the answer to a HEAD ends. */
  isLast: boolean;
  /** The head, but for the line about the body's length and the empty one. */
  readonly lines: string;

  constructor(options: DispatchOptions, handler: OwnHandler) {
    const { method, path, headers, upgrade } = options;
    this.options = options;
    this.handler = handler;
    this.isLast = method === "HEAD";
    let lines = this.#linesFor(headers);
    // It is announced only once it is known to be sound, so that each announcement is followed by an ending.
    this.publisher = Publisher.of(options);
    if (this.publisher !== undefined) lines = this.#linesFor(headers);
    const persistence = this.isLast ? "close" : "keep-alive";
    const connection = upgrade === undefined ? persistence : `upgrade\r\nupgrade: ${upgrade}`;
    this.lines = `${method} ${path} HTTP/1.1\r\nhost: ${handler.url.host}\r\nconnection: ${connection}\r\n${lines}`;
  }

  #linesFor(headers: Record<string, string>): string {
    let lines = "";
    for (const name of Object.keys(headers)) lines += this.#lineFor(name, headers[name]);
    return lines;
  }

  /** Headers that frame the message are the client's own business. */
  #lineFor(name: string, value: string): string {
    if (!isFieldText(value)) throw invalidHeader(name);
    const lowerName = name.toLowerCase();
    switch (lowerName) {
      case "content-length":
        if (!/^\d+$/.test(value)) throw invalidHeader(lowerName);
        this.length = Number(value);
        return "";
      case "connection":
        if (!CONNECTION_OPTIONS.test(value)) throw invalidHeader(lowerName);
        this.isLast ||= SAYS_CLOSE.test(value);
        return "";
      case "keep-alive":
      case "transfer-encoding":
      case "upgrade":
        throw invalidHeader(lowerName);
      case "expect":
        throw new (loadErrors().NotSupportedError)("expect header not supported");
      default:
        return `${name}: ${value}\r\n`;
    }
  }

  get expectsBody(): boolean {
    return EXPECT_A_BODY.includes(this.options.method);
  }

  /** The whole head, for a body of that length, or else a chunked one. */
  head(length: number | undefined): string {
    if (length === undefined) return `${this.lines}transfer-encoding: chunked\r\n\r\n`;
    return length === 0 && !this.expectsBody ? `${this.lines}\r\n` : `${this.lines}content-length: ${length}\r\n\r\n`;
  }

  fail(error: unknown): void {
    this.publisher?.failed(error);
    this.handler.onResponseError(this, error);
  }

  abort(reason: unknown): void {
    this.connection?.fail(reason);
  }

  pause(): void {
    this.connection?.setPaused(true);
  }

  resume(): void {
    this.connection?.setPaused(false);
  }
}
