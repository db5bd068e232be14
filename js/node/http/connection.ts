// One of a server's connections: makes requests of its bytes, and gives their responses the socket in turn.
import type { Listener } from "../../core/events/emitter.ts";
import { now } from "../../core/loop/clock.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { serverRequestStart, serverResponseFinish } from "./channels.ts";
import { closeSoon, type HttpSocket } from "./classes.ts";
import { dispatchFailure, dispatchRequest } from "./dispatch.ts";
import defer * as errors from "./errors.ts";
import { UNIQUE_HEADERS } from "./headers.ts";
import { type IncomingMessage, maxItemsOf, receiveBody, receiveEnd, receiveHead, release } from "./incoming.ts";
import { emitClose, emitDrain } from "./outgoing.ts";
import { type Head, HttpParser, MAX_HEAD_SIZE, type MessageHandler } from "./parser.ts";
import type { ServerResponse } from "./response.ts";
import { type Member, type Roster, rosterOf } from "./roster.ts";
import { asDuration, DEFAULT_FIXED, FIXED, type HttpServer } from "./server-settings.ts";
import { leniencyOf } from "./syntax.ts";
import defer * as upgrades from "./upgrade-stream.ts";

interface Turn {
  request: IncomingMessage;
  response: ServerResponse;
}

function ignore(): void {}

function refuseEncoding(): never {
  throw errors.socketEncoding();
}

/** Under `optimizeEmptyRequests`, a request with no body is born ended and closed, and emits nothing. */
function skipStream(request: IncomingMessage): void {
  if ("content-length" in request.headers || "transfer-encoding" in request.headers) return;
  request._dumped = true;
  request._consuming = true;
  const over = { ended: true, endEmitted: true, destroyed: true, closed: true, closeEmitted: true };
  Object.assign(request._readableState, over);
}

export class Connection implements MessageHandler, Member {
  readonly socket: HttpSocket;
  /** The request that is arriving, or was last to. */
  incoming: IncomingMessage | null = null;
  arrivingSince: number | undefined = now();
  hasHead = false;

  readonly #server: HttpServer;
  readonly #roster: Roster;
  readonly #parser: HttpParser;
  /** The requests whose responses have not finished. The first has the socket. */
  readonly #turns: Turn[] = [];
  /** How much the others have written. */
  #waitingBytes = 0;
  #requestCount = 0;
  #hasKeepAliveTimer = false;
  /** What followed a request that upgrades, once that is complete. */
  #afterUpgrade: Buffer | undefined;
  #upgradeStream: upgrades.UpgradeStream | undefined;

  readonly #listeners: Record<string, Listener> = {
    timeout: () => this.#onTimeout(),
    data: (bytes) => this.#onData(bytes),
    error: (error) => this.onError(error),
    end: () => this.#onInputEnd(),
    close: () => this.#onClose(),
    drain: () => this.#onDrain(),
  };

  readonly #onPendingData = (change: number): void => {
    this.#waitingBytes += change;
    this.#onDrain();
  };

  constructor(server: HttpServer, socket: HttpSocket) {
    this.socket = socket;
    this.#server = server;
    this.#parser = new HttpParser("requests", this, server.maxHeaderSize || MAX_HEAD_SIZE, leniencyOf(server));
    this.#roster = rosterOf(server);
    this.#roster.members.add(this);
    this.#roster.expectCheck();
    socket.server = server;
    socket.parser = this;
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const event in this.#listeners) socket.on(event, this.#listeners[event]);
  }

  get isIdle(): boolean {
    const response = this.socket._httpMessage;
    return !this.#parser.inMessage && (!response || response.finished);
  }

  expire(): void {
    // It is reported once, even if a `clientError` listener leaves it open.
    this.arrivingSince = Infinity;
    this.onError(errors.requestTimeout());
  }

  onBegin(): void {
    this.arrivingSince = now();
    this.hasHead = false;
    this.#roster.expectCheck();
  }

  onHead(head: Head): void {
    const server = this.#server;
    // To drop the rest, as a client does, could hide the header that frames the body.
    if (head.rawHeaders.length > maxItemsOf(server)) {
      this.#parser.refuse("HPE_HEADER_OVERFLOW", "Header overflow");
      return;
    }
    const request = new (server[FIXED] ?? DEFAULT_FIXED).IncomingMessage(this.socket);
    receiveHead(request, head, server);
    request.method = head.method;
    request.url = head.text;
    this.incoming = request;
    this.hasHead = true;
    if (this.#hasKeepAliveTimer) this.socket.setTimeout?.(server.timeout || 0);
    this.#hasKeepAliveTimer = false;

    request.upgrade &&= head.method === "CONNECT" || !!server.shouldUpgradeCallback(request);
    if (!request.upgrade) this.#respondTo(request, head.keepAlive);
  }

  onBody(chunk: Uint8Array): void {
    receiveBody(this.incoming as IncomingMessage, chunk, this.socket);
  }

  onEnd(rawTrailers: string[] | undefined): void {
    const request = this.incoming as IncomingMessage;
    this.arrivingSince = undefined;
    if (request.upgrade) this.#afterUpgrade = this.#parser.stop();
    receiveEnd(request, rawTrailers, this.socket);
  }

  /** Only the socket's first error is reported. */
  onError(error: Error): void {
    this.socket.off("error", this.#listeners.error).off("error", ignore).on("error", ignore);
    dispatchFailure(this.#server, this.socket, error);
  }

  #respondTo(request: IncomingMessage, keepAlive: boolean): void {
    const { socket } = this;
    const server = this.#server;
    const fixed = server[FIXED] ?? DEFAULT_FIXED;
    const highWaterMark = socket.writableHighWaterMark;
    // A peer that does not read its responses gets no more of its requests read.
    if (socket.writableNeedDrain || this.#waitingBytes >= highWaterMark) {
      socket._paused = true;
      socket.pause();
    }

    const { rejectNonStandardBodyWrites } = server;
    const response = new fixed.ServerResponse(request, { highWaterMark, rejectNonStandardBodyWrites });
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._onPendingData = this.#onPendingData;
    response.shouldKeepAlive = keepAlive;
    response[UNIQUE_HEADERS] = fixed.uniqueHeaders;
    if (serverRequestStart.hasSubscribers) serverRequestStart.publish({ request, response, socket, server });
    if (fixed.optimizeEmptyRequests) skipStream(request);

    const turn = { request, response };
    if (this.#turns.push(turn) === 1) response.assignSocket(socket);
    response.on("finish", () => this.#finishTurn(turn));
    dispatchRequest(server, request, response, ++this.#requestCount);
  }

  #finishTurn(turn: Turn): void {
    const { request, response } = turn;
    const { socket } = this;
    const server = this.#server;
    if (serverResponseFinish.hasSubscribers) serverResponseFinish.publish({ request, response, socket, server });
    if (this.#turns[0] === turn) this.#turns.shift();
    release(request);
    // A body that nobody wants would keep the next request from being read.
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    if (this.incoming === request && request.complete) this.incoming = null;
    response.detachSocket(socket);
    nextTick(emitClose, response);

    if (response._last) closeSoon(socket);
    else if (this.#turns.length > 0) this.#turns[0].response.assignSocket(socket);
    else if (socket.parser === this) this.#awaitNextRequest();
  }

  #awaitNextRequest(): void {
    const timeout = asDuration(this.#server.keepAliveTimeout);
    if (timeout === 0) return;
    // The client is told of a shorter time, so that it does not send just as the server closes.
    this.socket.setTimeout?.(timeout + asDuration(this.#server.keepAliveTimeoutBuffer, 1000));
    this.#hasKeepAliveTimer = true;
  }

  #onData(bytes: Uint8Array): void {
    this.#parser.feed(bytes);
    if (this.incoming?.upgrade) this.#upgrade(this.incoming);
  }

  #upgrade(request: IncomingMessage): void {
    const { socket } = this;
    const rest = this.#afterUpgrade;
    if (rest !== undefined) this.#letGo();
    if (this.#upgradeStream !== undefined) {
      if (rest !== undefined) this.#upgradeStream.takeOver(rest);
      return;
    }
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    if (this.#server.listenerCount(event) === 0) {
      socket.destroy();
    } else if (rest !== undefined) {
      socket.readableFlowing = null;
      this.#server.emit(event, request, socket, rest);
    } else {
      this.#upgradeStream = new upgrades.UpgradeStream(socket, request);
      this.#server.emit(event, request, this.#upgradeStream, Buffer.alloc(0));
    }
  }

  /** The socket no longer carries HTTP. */
  #letGo(): void {
    for (const event in this.#listeners) this.socket.off(event, this.#listeners[event]);
    Reflect.deleteProperty(this.socket, "setEncoding");
    this.#stopParsing();
  }

  #stopParsing(): void {
    this.#parser.stop();
    this.#roster.remove(this);
    this.socket.parser = null;
  }

  #onDrain(): void {
    const { socket } = this;
    if (socket._paused && this.#waitingBytes <= socket.writableHighWaterMark && !socket.writableNeedDrain) {
      socket._paused = false;
      socket.resume();
    }
    if (socket._httpMessage?.writableLength === 0) emitDrain(socket._httpMessage);
  }

  #onTimeout(): void {
    const { socket, incoming } = this;
    const heardByRequest = incoming !== null && !incoming.complete && incoming.emit("timeout", socket);
    const heardByResponse = socket._httpMessage?.emit("timeout", socket);
    const heardByServer = this.#server.emit("timeout", socket);
    if (!heardByRequest && !heardByResponse && !heardByServer) socket.destroy();
  }

  #onInputEnd(): void {
    const last = this.#turns.at(-1);
    if (this.#parser.inMessage) this.#parser.finish();
    else if (this.#server.httpAllowHalfOpen && last !== undefined) last.response._last = true;
    else this.socket.end();
  }

  #onClose(): void {
    this.#stopParsing();
    const turns = this.#turns.splice(0);
    for (const { request } of turns) request.destroy(errors.aborted());
    for (const { response } of turns) if (response.socket === null) response.destroy(errors.aborted());
  }
}
