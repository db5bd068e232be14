// A client's request while it has a socket: parses the response, and then frees, closes or hands over the socket.
import { type Context, current, runInContext } from "../../core/async/current.ts";
import type { Listener } from "../../core/events/emitter.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clientRequestError, clientResponseFinish } from "./channels.ts";
import { closeSoon, type HttpSocket } from "./classes.ts";
import defer * as errors from "./errors.ts";
import {
  type IncomingMessage,
  IncomingMessageConstructor,
  receiveBody,
  receiveEnd,
  receiveHead,
  release,
  reportReadingTo,
} from "./incoming.ts";
import { emitDrain } from "./outgoing.ts";
import { type Head, HttpParser, MAX_HEAD_SIZE, type MessageHandler } from "./parser.ts";
import type { ClientRequest } from "./request.ts";
import { leniencyOf } from "./syntax.ts";

export const NOTE = Symbol("note for reports");
const EXCHANGE = Symbol("exchange");
const SPARE_PARSER = Symbol("spare parser");

interface ClientSocket extends HttpSocket {
  [EXCHANGE]?: Exchange;
  /** That of its last exchange, if that had the usual settings and ended cleanly. */
  [SPARE_PARSER]?: HttpParser;
}

export function emitError(request: ClientRequest, error: unknown): void {
  if (clientRequestError.hasSubscribers) clientRequestError.publish({ request, error });
  request.emit("error", error);
}

export function closeRequest(request: ClientRequest): void {
  request[NOTE]?.end();
  request.destroyed = true;
  request._closed = true;
  request.emit("close");
}

/** A listener that any socket can share. A kept socket's events come in the context of the request that has it now. */
function forward(method: Listener): Listener {
  return function (this: ClientSocket, value: unknown) {
    const exchange = this[EXCHANGE];
    if (exchange === undefined) return;
    if (exchange.context === current.context) method.call(exchange, value);
    else runInContext(exchange.context, method, exchange, [value]);
  };
}

function onSocketError(this: ClientSocket, error: Error): void {
  const request = this._httpMessage as ClientRequest | null;
  const context = this[EXCHANGE] === undefined ? current.context : this[EXCHANGE].context;
  if (request) {
    this._hadError = true;
    runInContext(context, emitError, undefined, [request, error]);
  }
  this[EXCHANGE]?.endInput();
  this.destroy();
}

/** The exchange starts in the next tick, and the socket may fail before that. */
export function claimSocket(socket: HttpSocket, request: ClientRequest): void {
  socket._httpMessage = request;
  socket.on("error", onSocketError);
}

export function unclaimSocket(socket: HttpSocket): void {
  socket.removeListener("error", onSocketError);
}

/** Has the socket's next time-out reach the request. */
export function listenForTimeout(request: ClientRequest): void {
  request.timeoutCb = onTimeout as () => void;
}

export class Exchange implements MessageHandler {
  readonly socket: ClientSocket;
  readonly outgoing: ClientRequest;
  /** The response that is arriving, unless it is only informational or was never asked for. */
  incoming: IncomingMessage | null = null;
  readonly context: Context = current.context;
  readonly #hasUsualParser: boolean;
  #parser: HttpParser | undefined;
  #hasTimedOut = false;
  /** What followed the head of a response that upgrades. */
  #afterUpgrade: Uint8Array | undefined;

  constructor(request: ClientRequest, socket: ClientSocket) {
    this.socket = socket;
    this.outgoing = request;
    const leniency = leniencyOf(request);
    this.#hasUsualParser = !request.maxHeaderSize && leniency === "strict";
    const spare = this.#hasUsualParser ? socket[SPARE_PARSER] : undefined;
    this.#parser = spare ?? new HttpParser("responses", this, request.maxHeaderSize || MAX_HEAD_SIZE, leniency);
    this.#parser.handler = this;
    socket[SPARE_PARSER] = undefined;
  }

  start(): void {
    const { socket, outgoing: request } = this;
    request.socket = socket;
    request.parser = this;
    socket.parser = this;
    socket._httpMessage = request;
    socket[EXCHANGE] = this;
    socket.on("data", onData).on("end", onInputEnd).on("close", onClose).on("drain", onDrain).on("timeout", onTimeout);
    if (request.timeout !== undefined || request.agent?.options?.timeout) listenForTimeout(request);
    request[NOTE]?.sentOn(socket);
    request.emit("socket", socket);
    request._flush();
  }

  onData(bytes: Uint8Array): void {
    this.#parser?.feed(bytes);
    const response = this.outgoing.res;
    if (this.#parser === undefined || response === null) return;
    if (this.#afterUpgrade !== undefined) {
      this.#upgrade(response, this.#afterUpgrade);
    } else if (response.complete) {
      // The start of a response that nobody asked for must not be taken for part of the next.
      if (this.#parser.inMessage) this.outgoing.shouldKeepAlive = false;
      else if (this.#hasUsualParser && this.outgoing.shouldKeepAlive) this.socket[SPARE_PARSER] = this.#parser;
      this.#stopParsing();
    }
  }

  onHead(head: Head): void {
    const { socket, outgoing: request } = this;
    this.incoming = null;
    if (request.res !== null) {
      this.#parser?.stop();
      request.shouldKeepAlive = false;
      socket.destroy();
      return;
    }
    const response = new IncomingMessageConstructor(socket);
    receiveHead(response, head, request);
    response.statusCode = head.status;
    response.statusMessage = head.text;
    response.upgrade ||= request.method === "CONNECT";
    if (response.upgrade) {
      request.res = response;
      this.#afterUpgrade = this.#parser?.stop();
      receiveEnd(response, undefined, socket);
    } else if (head.status >= 100 && head.status < 200 && head.status !== 101) {
      this.#inform(response);
    } else {
      if (request.method === "HEAD") this.#parser?.skipBody();
      request.shouldKeepAlive &&= head.keepAlive;
      this.#respond(response);
    }
  }

  onBody(chunk: Uint8Array): void {
    if (this.incoming !== null) receiveBody(this.incoming, chunk, this.socket);
  }

  onEnd(rawTrailers: string[] | undefined): void {
    if (this.incoming !== null) receiveEnd(this.incoming, rawTrailers, this.socket);
  }

  onError(error: Error): void {
    // A message that the socket's end cuts short is reported as aborted, when the socket closes.
    if (this.#parser === undefined) return;
    this.#stopParsing();
    this.outgoing.shouldKeepAlive = false;
    this.socket.destroy();
    this.socket._hadError = true;
    emitError(this.outgoing, error);
  }

  onInputEnd(): void {
    this.#reportHangUp();
    this.endInput();
    this.socket.destroy();
  }

  onClose(): void {
    const { outgoing: request } = this;
    const response = request.res;
    request.destroyed = true;
    if (response === null) this.#reportHangUp();
    else if (!response.complete) response.destroy(errors.aborted());
    closeRequest(request);
    request.outputData.length = 0;
    this.#parser?.stop();
    this.#stopParsing();
  }

  onDrain(): void {
    emitDrain(this.outgoing);
  }

  /** The request hears of it once, and the response each time. */
  onTimeout(): void {
    const { outgoing: request } = this;
    if (request.timeoutCb !== null && !this.#hasTimedOut) {
      this.#hasTimedOut = true;
      request.emit("timeout");
    }
    if (!request._ended) request.res?.emit("timeout");
  }

  /** No more bytes will come, which completes a response that has no length. */
  endInput(): void {
    const parser = this.#parser;
    this.#stopParsing();
    parser?.finish();
  }

  #reportHangUp(): void {
    if (this.outgoing.res !== null || this.socket._hadError) return;
    this.socket._hadError = true;
    emitError(this.outgoing, errors.hangUp());
  }

  #stopParsing(): void {
    this.#parser = undefined;
    this.outgoing.parser = null;
    this.socket.parser = null;
    this.socket.removeListener("data", onData).removeListener("end", onInputEnd);
  }

  #letGo(): void {
    const { socket } = this;
    socket[EXCHANGE] = undefined;
    socket.removeListener("close", onClose).removeListener("drain", onDrain).removeListener("timeout", onTimeout);
    unclaimSocket(socket);
  }

  #inform(response: IncomingMessage): void {
    const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } =
      response;
    if (statusCode === 100) this.outgoing.emit("continue");
    const version = { httpVersion, httpVersionMajor, httpVersionMinor };
    this.outgoing.emit("information", { statusCode, statusMessage, ...version, headers, rawHeaders });
  }

  #respond(response: IncomingMessage): void {
    const { outgoing: request } = this;
    if (clientResponseFinish.hasSubscribers) clientResponseFinish.publish({ request, response });
    this.incoming = response;
    request.res = response;
    response.req = request;
    const note = request[NOTE];
    if (note !== undefined) {
      note.answered();
      reportReadingTo(response, note);
    }
    response.on("end", () => this.#onResponseRead(response));
    if (request.aborted || !request.emit("response", response)) response._dump();
  }

  #onResponseRead(response: IncomingMessage): void {
    const { socket, outgoing: request } = this;
    release(response);
    request._ended = true;
    if (!request.shouldKeepAlive) {
      if (socket.writable) closeSoon(socket);
    } else if (!request.writableFinished) {
      request.once("finish", () => request.destroyed || this.#free(response));
    } else if (!response.aborted) {
      this.#free(response);
    }
  }

  #free(response: IncomingMessage): void {
    const { socket, outgoing: request } = this;
    if (request._closed) return;
    if (request.timeoutCb !== null) socket.setTimeout?.(0);
    request.timeoutCb = null;
    this.#letGo();
    request.destroyed = true;
    response.socket = null;
    nextTick(emitFree, request, socket);
  }

  #upgrade(response: IncomingMessage, rest: Uint8Array): void {
    const { socket, outgoing: request } = this;
    this.#stopParsing();
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = true;
    socket.emit("agentRemove");
    this.#letGo();
    socket._httpMessage = null;
    socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    closeRequest(request);
  }
}

function emitFree(request: ClientRequest, socket: HttpSocket): void {
  closeRequest(request);
  socket.emit("free");
}

const onData = forward(Exchange.prototype.onData);
const onInputEnd = forward(Exchange.prototype.onInputEnd);
const onClose = forward(Exchange.prototype.onClose);
const onDrain = forward(Exchange.prototype.onDrain);
const onTimeout = forward(Exchange.prototype.onTimeout);
