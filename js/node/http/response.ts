// http.ServerResponse.
import { invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger, validateObject } from "../../core/internal/validate.ts";
import type { Done } from "../stream/classes.ts";
import { serverResponseCreated } from "./channels.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import defer * as errors from "./errors.ts";
import { forEachHeader } from "./head.ts";
import { HEADERS } from "./headers.ts";
import type { IncomingMessage } from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import { emitClose, initOutgoing, OutgoingMessageConstructor, type OutgoingOptions } from "./outgoing.ts";
import {
  isFieldText,
  leniencyOf,
  type ParsingOptions,
  SAYS_CHUNKED,
  validateHeaderName,
  validateHeaderValue,
} from "./syntax.ts";

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"]*"|[^;"\s]*))?)*$/;

function closeResponse(this: HttpSocket): void {
  if (this._httpMessage) emitClose(this._httpMessage);
}

function checkedLink(link: unknown): string {
  if (typeof link === "string" && LINK.test(link)) return link;
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw invalidArgValue("hints", link, reason);
}

/** Those given to writeHead() replace those that were set before. */
function mergeHeaders(response: ServerResponse, headers: object): void {
  if (Array.isArray(headers)) {
    forEachHeader(headers, (name) => response.removeHeader(name));
    forEachHeader(headers, (name, value) => name && response.appendHeader(name, value));
  } else {
    forEachHeader(headers, (name, value) => name && response.setHeader(name, value));
  }
}

export class ServerResponse extends OutgoingMessageConstructor {
  declare req: IncomingMessage;
  declare statusCode: number;
  declare statusMessage: string | undefined;
  declare _sent100: boolean;
  declare _expect_continue: boolean;

  assignSocket(socket: HttpSocket): void {
    if (socket._httpMessage) throw errors.socketAssigned();
    socket._httpMessage = this;
    socket.on("close", closeResponse);
    this.socket = socket;
    this.emit("socket", socket);
    this._flush();
  }

  detachSocket(socket: HttpSocket): void {
    socket.removeListener("close", closeResponse);
    socket._httpMessage = null;
    this.socket = null;
  }

  writeHead(givenStatus: number, reason?: string | object, headersAfterReason?: object): this {
    if (this._header) throw errors.headersSent("write");
    const status = givenStatus | 0;
    if (status < 100 || status > 999) throw errors.invalidStatus(givenStatus);
    const headers = typeof reason === "string" ? headersAfterReason : (headersAfterReason ?? reason);
    const usualReason = STATUS_CODES[status] || "unknown";
    this.statusMessage = typeof reason === "string" ? reason : this.statusMessage || usualReason;
    this.statusCode = status;
    if (headers && this[HEADERS]) mergeHeaders(this, headers);
    if (!isFieldText(this.statusMessage)) throw errors.invalidCharacter("statusMessage");

    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not go on to send the body that it was not asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${status} ${this.statusMessage}\r\n`, this[HEADERS] ?? headers);
    return this;
  }

  writeInformation(status: number, headers?: object | null, callback?: Done): boolean {
    if (this._header) throw errors.headersSent("write");
    validateInteger(status, "statusCode", 100, 199);
    if (status === 101) throw errors.invalidStatus(status);
    if (headers !== undefined && headers !== null && !Array.isArray(headers)) validateObject(headers, "headers");
    let head = `HTTP/1.1 ${status} ${STATUS_CODES[status] || "unknown"}\r\n`;
    forEachHeader(headers ?? [], (name, value) => {
      validateHeaderName(name);
      validateHeaderValue(name, value, this._isLenientHeaderValidation());
      head += `${name}: ${value}\r\n`;
    });
    return this._writeRaw(`${head}\r\n`, "latin1", callback);
  }

  writeContinue(callback?: Done): void {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  }

  writeProcessing(callback?: Done): void {
    this.writeInformation(102, null, callback);
  }

  writeEarlyHints(hints: { link?: unknown }, callback?: Done): void {
    validateObject(hints, "hints");
    const { link, ...others } = hints;
    const links = [link ?? []].flat().map(checkedLink);
    if (links.length > 0) this.writeInformation(103, { Link: links.join(", "), ...others }, callback);
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  override _isLenientHeaderValidation(): boolean {
    return leniencyOf(this.req?.socket?.server as ParsingOptions | undefined) !== "strict";
  }
}

Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });

export const ServerResponseConstructor = callableClass(
  ServerResponse,
  (response, request: IncomingMessage, options?: OutgoingOptions) => {
    initOutgoing(response, options);
    response._hasBody = request.method !== "HEAD";
    response.req = request;
    response.sendDate = true;
    response._sent100 = false;
    response._expect_continue = false;
    if ((request.httpVersionMajor as number) < 1 || (request.httpVersionMinor as number) < 1) {
      response.useChunkedEncodingByDefault = SAYS_CHUNKED.test(request.headers.te as string);
      response.shouldKeepAlive = false;
    }
    if (serverResponseCreated.hasSubscribers) serverResponseCreated.publish({ request, response });
  },
);
