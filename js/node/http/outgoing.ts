// http.OutgoingMessage: what a client's request and a server's response share.
//
// Its bytes go to the socket while it is that socket's `_httpMessage`, and until then wait in `outputData`. Members with
// an underscore are Node's, which packages read, call and replace.
import { nextTick } from "../../core/loop/ticks.ts";
import { addMembers } from "../stream/base.ts";
import { type Chunk, type Done, defaultHighWaterMark, Stream } from "../stream/classes.ts";
import defer * as streamErrors from "../stream/errors.ts";
import { endBody, releaseChunk, writeBody } from "./body.ts";
import type { HttpSocket } from "./classes.ts";
import { callableClass } from "../net/callable.ts";
import { storeHead } from "./head.ts";
import { HEADERS, type HeaderMethods, type HeaderTable, headerMethods, UNIQUE_HEADERS } from "./headers.ts";
import { PROGRESS, Progress, type Write } from "./progress.ts";

export interface OutgoingOptions {
  highWaterMark?: number;
  rejectNonStandardBodyWrites?: boolean;
}

const SOCKET = Symbol("socket");

function ignore(): void {}

function callbackOf(value: unknown): Done | undefined {
  return typeof value === "function" ? (value as Done) : undefined;
}

export function emitDrain(message: OutgoingMessage): void {
  if (!message[PROGRESS].needsDrain || message.finished) return;
  message[PROGRESS].needsDrain = false;
  message.emit("drain");
}

export function emitClose(message: OutgoingMessage): void {
  if (message._closed) return;
  message.destroyed = true;
  message._closed = true;
  message.emit("close");
}

export interface OutgoingMessage extends HeaderMethods {}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: addMembers() below supplies the interface's methods
export class OutgoingMessage extends Stream {
  declare [PROGRESS]: Progress;
  declare [SOCKET]: HttpSocket | null;
  declare [HEADERS]: HeaderTable | null;
  declare [UNIQUE_HEADERS]: Set<string> | null;
  declare outputData: Write[];
  declare outputSize: number;
  declare writable: boolean;
  declare destroyed: boolean;
  /** end() has been called. */
  declare finished: boolean;
  declare chunkedEncoding: boolean;
  declare useChunkedEncodingByDefault: boolean;
  declare shouldKeepAlive: boolean;
  declare maxRequestsOnConnectionReached: boolean;
  declare sendDate: boolean;
  declare strictContentLength: boolean;
  /** The connection closes after this message. */
  declare _last: boolean;
  declare _defaultKeepAlive: boolean;
  declare _removedConnection: boolean;
  declare _removedContLen: boolean;
  declare _removedTE: boolean;
  declare _contentLength: number | null;
  declare _hasBody: boolean;
  declare _trailer: string;
  declare _header: string | null;
  declare _headerSent: boolean;
  declare _closed: boolean;
  declare _keepAliveTimeout: number;
  /** Hears of each change in `outputSize`. */
  declare _onPendingData: (change: number) => void;
  declare _maxRequestsPerSocket?: number;
  declare statusCode?: number;
  declare agent?: object | null;

  get socket(): HttpSocket | null {
    return this[SOCKET];
  }

  set socket(socket: HttpSocket | null) {
    for (let corks = this[PROGRESS]?.corks ?? 0; corks > 0; corks--) {
      socket?.cork();
      this[SOCKET]?.uncork();
    }
    this[SOCKET] = socket;
  }

  get connection(): HttpSocket | null {
    return this[SOCKET];
  }

  set connection(socket: HttpSocket | null) {
    this.socket = socket;
  }

  get headersSent(): boolean {
    return !!this._header;
  }

  get errored(): Error | null {
    return this[PROGRESS]?.errored;
  }

  get closed(): boolean {
    return this._closed;
  }

  get writableEnded(): boolean {
    return this.finished;
  }

  get writableFinished(): boolean {
    return this[PROGRESS]?.outcome === null;
  }

  get writableObjectMode(): boolean {
    return false;
  }

  get writableCorked(): number {
    return this[PROGRESS]?.corks;
  }

  get writableNeedDrain(): boolean {
    return !this.destroyed && !this.finished && this[PROGRESS]?.needsDrain;
  }

  get writableHighWaterMark(): number {
    return this[SOCKET]?.writableHighWaterMark ?? this[PROGRESS]?.highWaterMark;
  }

  get writableLength(): number {
    const passedOn = this.outputSize + (this[SOCKET]?.writableLength ?? 0);
    const held = this[PROGRESS]?.heldBytes;
    if (!held) return passedOn;
    const head = this._headerSent ? "" : (this._header ?? "");
    return passedOn + `${head}${held.toString(16)}\r\n\r\n`.length + held;
  }

  write(chunk: unknown, encoding?: string | Done | null, callback?: Done): boolean {
    const hasRoom =
      typeof encoding === "function"
        ? writeBody(this, chunk, null, encoding)
        : writeBody(this, chunk, encoding, callbackOf(callback));
    if (!hasRoom) this[PROGRESS].needsDrain = true;
    return hasRoom;
  }

  end(chunk?: unknown, encoding?: string | Done | null, callback?: Done): this {
    if (typeof chunk === "function") endBody(this, null, null, chunk as Done);
    else if (typeof encoding === "function") endBody(this, chunk, null, encoding);
    else endBody(this, chunk, encoding, callbackOf(callback));
    return this;
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    this._send("");
  }

  cork(): void {
    this[PROGRESS].corks++;
    this[SOCKET]?.cork();
  }

  uncork(): void {
    const progress = this[PROGRESS];
    if (progress.corks > 0) progress.corks--;
    const releases = progress.corks === 0 && progress.held !== undefined;
    if (releases) releaseChunk(this);
    this[SOCKET]?.uncork();
    if (releases && !this.destroyed && this.writableLength === 0) emitDrain(this);
  }

  setTimeout(delayMs: number, callback?: () => void): this {
    if (callback) this.on("timeout", callback);
    if (this[SOCKET]) this[SOCKET].setTimeout?.(delayMs);
    else this.once("socket", (socket: HttpSocket) => socket.setTimeout?.(delayMs));
    return this;
  }

  destroy(error?: Error | null): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[PROGRESS].errored = error as Error | null;
    releaseChunk(this);
    if (this[SOCKET]) this[SOCKET].destroy(error);
    else nextTick(emitClose, this);
    return this;
  }

  override pipe(): never {
    this.emit("error", streamErrors.cannotPipe());
    return undefined as never;
  }

  /** Makes the head from the message's properties, when the body begins without one. */
  _implicitHeader(): void {
    throw streamErrors.notImplemented("_implicitHeader()");
  }

  _isLenientHeaderValidation(): boolean {
    return false;
  }

  _storeHeader(firstLine: string, headers: object | null | undefined): void {
    storeHead(this, firstLine, headers);
  }

  /** Sends framed bytes, after the head if that has not gone yet. The two make one write to the system. */
  _send(data: Chunk, encoding?: string | null, callback?: Done | null): boolean {
    const head = this._header;
    if (this._headerSent || head === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (typeof data === "string" && (!encoding || encoding === "utf8" || encoding === "latin1")) {
      return this._writeRaw(head + data, encoding, callback);
    }
    const socket = this[SOCKET];
    socket?.cork();
    try {
      this._writeRaw(head, "latin1");
      return this._writeRaw(data, encoding, callback);
    } finally {
      socket?.uncork();
    }
  }

  _writeRaw(data: Chunk, encoding?: string | Done | null, callback?: Done | null): boolean {
    if (typeof encoding === "function") return this._writeRaw(data, null, encoding);
    const socket = this[SOCKET];
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length > 0) this._flushOutput(socket);
      return socket.write(data, encoding, callback ?? undefined);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    this._onPendingData(data.length);
    return this.outputSize < this[PROGRESS].highWaterMark;
  }

  /** Returns whether the socket has room for more. */
  _flushOutput(socket: HttpSocket): boolean {
    const { outputData: writes, outputSize: size } = this;
    if (writes.length === 0) return true;
    this.outputData = [];
    this.outputSize = 0;
    let hasRoom = true;
    if (writes.length > 1) socket.cork();
    for (const { data, encoding, callback } of writes) hasRoom = socket.write(data, encoding, callback ?? undefined);
    if (writes.length > 1) socket.uncork();
    this._onPendingData(-size);
    return hasRoom;
  }

  /** Its turn on the socket has come. */
  _flush(): void {
    const socket = this[SOCKET];
    if (!socket?.writable) return;
    const hasRoom = this._flushOutput(socket);
    if (this.finished) this._finish();
    else if (hasRoom) emitDrain(this);
  }

  /** All of it has been given to the socket. */
  _finish(): void {
    this.emit("prefinish");
  }

  [Symbol.for("nodejs.rejection")](error: Error): void {
    this.destroy(error);
  }
}

addMembers<HeaderMethods>(OutgoingMessage, headerMethods);

export function initOutgoing(message: OutgoingMessage, options?: OutgoingOptions): void {
  Stream.call(message);
  message.outputData = [];
  message.outputSize = 0;
  message.writable = true;
  message.destroyed = false;
  message._last = false;
  message.chunkedEncoding = false;
  message.shouldKeepAlive = true;
  message.maxRequestsOnConnectionReached = false;
  message._defaultKeepAlive = true;
  message.useChunkedEncodingByDefault = true;
  message.sendDate = false;
  message._removedConnection = false;
  message._removedContLen = false;
  message._removedTE = false;
  message.strictContentLength = false;
  message._contentLength = null;
  message._hasBody = true;
  message._trailer = "";
  message.finished = false;
  message._headerSent = false;
  message._closed = false;
  message._header = null;
  message._keepAliveTimeout = 0;
  message._onPendingData = ignore;
  message[SOCKET] = null;
  message[HEADERS] = null;
  message[UNIQUE_HEADERS] = null;
  const highWaterMark = options?.highWaterMark ?? defaultHighWaterMark();
  message[PROGRESS] = new Progress(highWaterMark, !!options?.rejectNonStandardBodyWrites);
}

export const OutgoingMessageConstructor = callableClass(OutgoingMessage, initOutgoing);
