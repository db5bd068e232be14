// http.ClientRequest, up to where it has a socket. exchange.ts takes it on from there.
import { noteRequest, type RequestNote } from "../../core/diagnostics/requests.ts";
import { invalidArgType } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { checkedTimeout } from "../net/socket.ts";
import { finished } from "../stream/classes.ts";
import defer * as signals from "../stream/signal.ts";
import { type Agent, globals, openSocket } from "./agent.ts";
import { clientRequestCreated, clientRequestStart } from "./channels.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import defer * as errors from "./errors.ts";
import { claimSocket, closeRequest, Exchange, emitError, listenForTimeout, NOTE, unclaimSocket } from "./exchange.ts";
import { HEADERS, UNIQUE_HEADERS, uniqueHeadersFrom } from "./headers.ts";
import { type IncomingMessage, ownFailure } from "./incoming.ts";
import { initOutgoing, OutgoingMessageConstructor } from "./outgoing.ts";
import type { Leniency } from "./parser.ts";
import {
  authorityOf,
  hostOf,
  methodOf,
  type RequestOptions,
  readRequestArguments,
  setRequestHeaders,
} from "./request-options.ts";
import { checkedPath, copyParsingOptions, leniencyOf } from "./syntax.ts";
import net from "../net.ts";

const PATH = Symbol("path");
const DESTROYED_BY = Symbol("what it was destroyed with");

const USUALLY_BODILESS = new Set(["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"]);

function withSocket(request: ClientRequest, use: (socket: HttpSocket) => void): void {
  if (request.socket) use(request.socket);
  else request.once("socket", use);
}

/** For a request that was destroyed, or got an error, before it had a socket. */
function giveUp(request: ClientRequest, socket: HttpSocket | undefined, failure: Error | null | undefined): void {
  function report(error: Error | null | undefined): void {
    const cause = error ?? (request.aborted ? undefined : errors.hangUp());
    if (cause && !socket?._hadError) emitError(request, cause);
    closeRequest(request);
  }
  request.destroyed = true;
  if (!socket) {
    report(failure ?? request[DESTROYED_BY]);
  } else if (request.agent && !failure && !socket.destroyed) {
    // Nothing was sent on it, so it is as good as new.
    socket.emit("free");
    unclaimSocket(socket);
    report(request[DESTROYED_BY]);
  } else {
    finished(socket.destroy(failure ?? request[DESTROYED_BY]), (error) => report(ownFailure(error) ?? failure));
  }
}

function begin(request: ClientRequest, socket: HttpSocket | undefined, failure: Error | null | undefined): void {
  if (request.destroyed || failure || !socket) giveUp(request, socket, failure);
  else new Exchange(request, socket).start();
}

export class ClientRequest extends OutgoingMessageConstructor {
  declare [PATH]: string;
  declare [DESTROYED_BY]: Error | null | undefined;
  declare [NOTE]: RequestNote | undefined;
  declare agent: Agent | null | undefined;
  declare method: string;
  declare host: string;
  declare protocol: string;
  declare socketPath: string | undefined;
  declare timeout?: number;
  declare res: IncomingMessage | null;
  declare aborted: boolean;
  declare upgradeOrConnect: boolean;
  declare reusedSocket: boolean;
  declare parser: Exchange | null;
  declare timeoutCb: (() => void) | null;
  declare maxHeadersCount: number | null;
  declare maxHeaderSize: number | undefined;
  declare insecureHTTPParser: boolean | undefined;
  declare httpValidation: Leniency | undefined;
  declare joinDuplicateHeaders: boolean | undefined;
  /** Its response has been read to the end. */
  declare _ended: boolean;

  get path(): string {
    return this[PATH];
  }

  set path(path: string) {
    this[PATH] = checkedPath(path);
  }

  /** How an agent hands over a socket, or says why there is none. */
  onSocket(socket: HttpSocket | undefined, failure?: Error | null): void {
    if (socket && !failure) claimSocket(socket, this);
    nextTick(begin, this, socket, failure);
  }

  abort(): void {
    if (this.aborted) return;
    this.aborted = true;
    nextTick(() => this.emit("abort"));
    this.destroy();
  }

  override destroy(error?: Error | null): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    // An exchange that is complete leaves its socket fit for another.
    if (this.writableFinished && this.res?.complete) return this;
    this[DESTROYED_BY] = error;
    this.socket?.destroy(error);
    return this;
  }

  override setTimeout(givenDelay: number, callback?: () => void): this {
    if (this._ended) return this;
    const delayMs = checkedTimeout(givenDelay);
    listenForTimeout(this);
    if (callback) this.once("timeout", callback);
    withSocket(this, (socket) => {
      if (socket.connecting) socket.once("connect", () => socket.setTimeout?.(delayMs));
      else socket.setTimeout?.(delayMs);
    });
    return this;
  }

  clearTimeout(callback?: () => void): void {
    this.setTimeout(0, callback);
  }

  setNoDelay(enable?: boolean): void {
    withSocket(this, (socket) => socket.setNoDelay?.(enable));
  }

  setSocketKeepAlive(enable?: boolean, initialDelay?: number): void {
    withSocket(this, (socket) => socket.setKeepAlive?.(enable, initialDelay));
  }

  override _implicitHeader(): void {
    if (this._header) throw errors.headersSent("render");
    this._storeHeader(firstLineOf(this), this[HEADERS]);
  }

  override _isLenientHeaderValidation(): boolean {
    return leniencyOf(this) !== "strict";
  }

  override _finish(): void {
    super._finish();
    if (clientRequestStart.hasSubscribers) clientRequestStart.publish({ request: this });
  }
}

function firstLineOf(request: ClientRequest): string {
  return `${request.method} ${request.path} HTTP/1.1\r\n`;
}

function chooseAgent({ agent, createConnection }: RequestOptions, usual: Agent): Agent | null | undefined {
  if (agent === false) return new (usual.constructor as new () => Agent)();
  if (agent === undefined || agent === null) return typeof createConnection === "function" ? agent : usual;
  if (typeof agent.addRequest === "function") return agent;
  throw invalidArgType("options.agent", "one of Agent-like Object, undefined, or false", agent);
}

function setProperties(request: ClientRequest, options: RequestOptions): void {
  const usualAgent = options._defaultAgent || globals.agent;
  const agent = chooseAgent(options, usualAgent);
  request.agent = agent;
  request[PATH] = options.path ? checkedPath(options.path) : "/";
  request.protocol = options.protocol || usualAgent.protocol;
  const expected = agent?.protocol || usualAgent.protocol;
  if (request.protocol !== expected) throw errors.wrongProtocol(request.protocol, expected);

  request.host = hostOf(options);
  request.socketPath = options.socketPath;
  if (options.timeout !== undefined) request.timeout = checkedTimeout(options.timeout, "timeout");
  request.method = methodOf(options);
  copyParsingOptions(request, options);
  request.useChunkedEncodingByDefault = !USUALLY_BODILESS.has(request.method);
  request._removedConnection = request._removedContLen = request._removedTE = options.setDefaultHeaders === false;
  // An agent with a limit may have another request waiting for this one's socket.
  request.shouldKeepAlive = !agent || !!agent.keepAlive || Number.isFinite(agent.maxSockets);
  request._last = !request.shouldKeepAlive;
  request._ended = false;
  request.res = null;
  request.aborted = false;
  request.timeoutCb = null;
  request.upgradeOrConnect = false;
  request.parser = null;
  request.maxHeadersCount = null;
  request.reusedSocket = false;
  request[UNIQUE_HEADERS] = uniqueHeadersFrom(options.uniqueHeaders);
}

function connectWithoutAgent(request: ClientRequest, options: RequestOptions): void {
  request._last = true;
  request.shouldKeepAlive = false;
  const place = { ...options, path: options.socketPath };
  const connect = options.createConnection ?? ((target) => net.createConnection(target));
  function fail(error: unknown): void {
    request[NOTE]?.end();
    nextTick(emitError, request, error);
  }
  try {
    openSocket(connect, place, place, (error, socket) => (error ? fail(error) : request.onSocket(socket)));
  } catch (error) {
    fail(error);
  }
}

/** A CONNECT, or a request to a proxy, has its whole target as its path. */
function addressOf({ protocol, path, socketPath }: ClientRequest, authority: string): string {
  if (path[0] !== "/") return path;
  return `${protocol}//${socketPath ? `unix:${socketPath}:` : authority}${path}`;
}

export const ClientRequestConstructor = callableClass(ClientRequest, (request, ...args: unknown[]) => {
  const [options, onResponse] = readRequestArguments(args);
  initOutgoing(request, options);
  setProperties(request, options);
  const defaultPort = options.defaultPort || request.agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = request.host;
  if (options.signal) {
    signals.addAbortSignal(options.signal, request);
    // The socket may outlast the request, and so must not have the signal.
    delete options.signal;
  }
  if (onResponse) request.once("response", onResponse);

  const authority = authorityOf(options.host, options.port, defaultPort);
  if (Array.isArray(options.headers)) {
    request._storeHeader(firstLineOf(request), options.headers);
  } else {
    setRequestHeaders(request, options, request.method === "CONNECT" && options.path ? request.path : authority);
    if (request.getHeader("expect")) request._storeHeader(firstLineOf(request), request[HEADERS]);
  }

  request[NOTE] = noteRequest(request.method, () => addressOf(request, authority));
  if (request.agent) request.agent.addRequest(request, options);
  else connectWithoutAgent(request, options);
  if (clientRequestCreated.hasSubscribers) clientRequestCreated.publish({ request });
});
