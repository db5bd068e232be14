// net.Socket: the stream that scripts see. Its Transport does the I/O.
import type { AddressInfo } from "native:sockets";
import * as native from "native:sockets";
import { Buffer } from "../buffer/buffer.ts";
import { keptPlaces } from "../../core/events/emitter.ts";
import { codedError, outOfRange } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { settings } from "../../core/internal/settings.ts";
import { type BufferedChunk, type Chunk, type Done, Duplex } from "../stream/classes.ts";
import { validateFunction, validateNumber } from "../../core/internal/validate.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import { MAX_DELAY } from "../../core/timers/delay.ts";
import { readPlace, refuseOptions } from "./arguments.ts";
import { callableClass } from "./callable.ts";
import defer * as blocked from "./blocked.ts";
import defer * as reading from "./on-read.ts";
import defer * as connecting from "./connect.ts";
import type { StreamHandle } from "./stream-handle.ts";
import { type KeepAlive, Transport, socketClosedError } from "./transport.ts";

export interface SocketOptions {
  allowHalfOpen?: unknown;
  noDelay?: unknown;
  keepAlive?: unknown;
  keepAliveInitialDelay?: number;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  readable?: boolean;
  writable?: boolean;
  onread?: reading.OnRead | null;
  blockList?: unknown;
}

const TRANSPORT = Symbol("transport");
const REFUSES_DATA = Symbol("refuses data");
const EARLY_BYTES = Symbol("bytes waiting for the connection");

const BEYOND_ASCII = /[\x80-\uffff]/;
const LONGEST_JOINED_TEXT = 1 << 20;

export function transportOf(socket: Socket): Transport {
  return socket[TRANSPORT];
}

function toBytes(chunk: Chunk, encoding: string): Uint8Array {
  return typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk;
}

/** Text that is the same in UTF-8 needs no buffer. */
function isUtf8Text(chunk: Chunk, encoding: string): chunk is string {
  return typeof chunk === "string" && (encoding === "utf8" || (encoding === "latin1" && !BEYOND_ASCII.test(chunk)));
}

function joinChunks(chunks: BufferedChunk[]): Chunk {
  let text = "";
  for (const { chunk, encoding } of chunks) {
    // The halves of a surrogate pair must not meet, since each alone is sent as U+FFFD.
    const canJoin = isUtf8Text(chunk, encoding) && (chunk.charCodeAt(0) & 0xfc00) !== 0xdc00;
    if (!canJoin || text.length + chunk.length > LONGEST_JOINED_TEXT) {
      return Buffer.concat(chunks.map((each) => toBytes(each.chunk, each.encoding)));
    }
    text += chunk;
  }
  return text;
}

/** Text goes as UTF-8. */
function send(socket: Socket, data: Chunk, done: Done): void {
  if (!socket.connecting) {
    socket[TRANSPORT].write(data, done);
    return;
  }
  const bytes = toBytes(data, "utf8");
  function giveUp(): void {
    socket.off("connect", goOn);
    const message = "Socket closed before the connection was established";
    done(codedError(Error, "ERR_SOCKET_CLOSED_BEFORE_CONNECTION", message));
  }
  function goOn(): void {
    socket.off("close", giveUp);
    socket[EARLY_BYTES] = 0;
    send(socket, bytes, done);
  }
  socket[EARLY_BYTES] = bytes.length;
  socket.once("connect", goOn).once("close", giveUp);
}

/** While it is on, a byte that arrives destroys the socket. Unlike a listener, it does not show to packages. */
export function refuseData(socket: object, refuses: boolean): void {
  if (socket instanceof Socket) socket[REFUSES_DATA] = refuses;
}

/** For an idle connection in a pool. Unlike unref(), it works in the app profile too. ref() undoes it. */
export function letRest(socket: { unref?(): unknown }): void {
  socket.unref?.();
  if (!settings.unrefReleasesLoop && socket instanceof Socket) socket[TRANSPORT].rest();
}

export function checkedTimeout(delayMs: unknown, name = "msecs"): number {
  validateNumber(delayMs, name);
  if (!(delayMs >= 0 && delayMs < Infinity)) throw outOfRange(name, "a non-negative finite number", delayMs);
  if (delayMs <= MAX_DELAY) return delayMs;
  const problem = `${delayMs} does not fit into a 32-bit signed integer.`;
  warnings.emitWarning(`${problem}\nTimer duration was truncated to ${MAX_DELAY}.`, "TimeoutOverflowWarning");
  return MAX_DELAY;
}

export class Socket extends Duplex {
  declare [TRANSPORT]: Transport;
  declare [EARLY_BYTES]: number;
  declare [REFUSES_DATA]: boolean;
  declare connecting: boolean;
  declare server: object | null;
  declare timeout?: number;
  /** The name that it was told to connect to. TLS over it checks the certificate against this. */
  declare _host?: string;
  declare autoSelectFamilyAttemptedAddresses?: string[];

  connect(...args: unknown[]): this {
    const [options, onConnect] = readPlace<connecting.ConnectOptions>(args);
    if (onConnect !== undefined) this.once("connect", onConnect);
    connecting.connect(this, this[TRANSPORT], options);
    return this;
  }

  override write(chunk: Chunk, encoding?: string | Done, done?: Done): boolean {
    if (!this.writableEnded || !this.readableEnded || this.allowHalfOpen) return super.write(chunk, encoding, done);
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    const callback = typeof encoding === "function" ? encoding : done;
    if (typeof callback === "function") nextTick(callback, error);
    this.destroy(error);
    return false;
  }

  override push(chunk: unknown, encoding?: string): boolean {
    if (!this[REFUSES_DATA] || chunk === null) return super.push(chunk, encoding);
    this.destroy();
    return false;
  }

  override _read(): void {
    if (this.pending) this.once("connect", () => this._read());
    else this[TRANSPORT].setReading(true);
  }

  override _write(chunk: Chunk, encoding: string, done: Done): void {
    send(this, isUtf8Text(chunk, encoding) ? chunk : toBytes(chunk, encoding), done);
  }

  override _writev(chunks: BufferedChunk[], done: Done): void {
    send(this, joinChunks(chunks), done);
  }

  override _final(done: Done): void {
    if (this.connecting) this.once("connect", () => this._final(done));
    else this[TRANSPORT].shutDown(done);
  }

  override _destroy(error: Error | null, done: Done): void {
    this.connecting = false;
    const transport = this[TRANSPORT];
    const hadHandle = transport.close(() => this.emit("close", !!error));
    done(error);
    if (!hadHandle) nextTick(() => this.emit("close"));
    transport.onRelease?.();
    transport.onRelease = undefined;
  }

  destroySoon(): void {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", () => this.destroy());
  }

  resetAndDestroy(): this {
    const { handle, isUnix } = this[TRANSPORT];
    if (handle === null) return this.destroy(socketClosedError());
    if (isUnix) throw codedError(TypeError, "ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
    if (this.connecting) return this.once("connect", () => this.resetAndDestroy());
    native.resetOnClose(handle.id);
    return this.destroy();
  }

  setTimeout(delayMs: number, callback?: unknown): this {
    if (this.destroyed) return this;
    this.timeout = delayMs;
    this[TRANSPORT].setIdleTimeout(checkedTimeout(delayMs));
    if (callback === undefined) return this;
    validateFunction(callback, "callback");
    return delayMs === 0 ? this.off("timeout", callback as () => void) : this.once("timeout", callback as () => void);
  }

  setNoDelay(enable: unknown = true): this {
    this[TRANSPORT].setNoDelay(!!enable);
    return this;
  }

  setKeepAlive(enable?: boolean | KeepAlive, initialDelay?: number, interval?: number, count?: number): this {
    const given = typeof enable === "object" && enable !== null ? enable : { enable, initialDelay, interval, count };
    this[TRANSPORT].setKeepAlive({ ...given, enable: !!given.enable });
    return this;
  }

  ref(): this {
    this[TRANSPORT].setReferenced(true);
    return this;
  }

  unref(): this {
    this[TRANSPORT].setReferenced(false);
    return this;
  }

  address(): Partial<AddressInfo> {
    return this[TRANSPORT].localAddress() ?? {};
  }

  get localAddress(): string | undefined {
    return this[TRANSPORT]?.localAddress()?.address;
  }

  get localFamily(): string | undefined {
    return this[TRANSPORT]?.localAddress()?.family;
  }

  get localPort(): number | undefined {
    return this[TRANSPORT]?.localAddress()?.port;
  }

  get remoteAddress(): string | undefined {
    return peerOf(this)?.address;
  }

  get remoteFamily(): string | undefined {
    return peerOf(this)?.family;
  }

  get remotePort(): number | undefined {
    return peerOf(this)?.port;
  }

  /** Libraries test it to see whether the socket is open. */
  get _handle(): StreamHandle | null {
    return this[TRANSPORT]?.handle ?? null;
  }

  get pending(): boolean {
    return this._handle === null || this.connecting;
  }

  get readyState(): string {
    if (this.connecting) return "opening";
    if (this.readable) return this.writable ? "open" : "readOnly";
    return this.writable ? "writeOnly" : "closed";
  }

  get bufferSize(): number | undefined {
    return this._handle === null ? undefined : this.writableLength;
  }

  get bytesRead(): number | undefined {
    return this[TRANSPORT]?.bytesRead;
  }

  /** Counts what is still buffered too. */
  get bytesWritten(): number | undefined {
    return this.writableBuffer?.reduce(
      (total, { chunk, encoding }) => total + Buffer.byteLength(chunk, encoding),
      this[TRANSPORT].bytesDispatched + this[EARLY_BYTES],
    );
  }
}

// An HTTP client listens for these anew with each request.
defineHidden(Socket.prototype, keptPlaces, { __proto__: null, data: true, end: true, drain: true, error: true });

function peerOf(socket: Socket): AddressInfo | undefined {
  return socket.connecting ? undefined : socket[TRANSPORT]?.peerAddress();
}

const UNSUPPORTED = ["objectMode", "readableObjectMode", "writableObjectMode", "fd", "handle"];

/** It changes `options`. */
export function initSocket(socket: Socket, options: SocketOptions, transport: Transport): void {
  refuseOptions(options, UNSUPPORTED);
  const { keepAliveInitialDelay: initialDelay } = options;
  if (initialDelay !== undefined) validateNumber(initialDelay, "options.keepAliveInitialDelay");

  // All this comes first, because a signal that has already aborted destroys the stream as it is made.
  defineHidden(socket, TRANSPORT, transport);
  defineHidden(socket, EARLY_BYTES, 0);
  defineHidden(socket, REFUSES_DATA, false);
  socket.connecting = false;
  socket.server = null;
  if (options.blockList) transport.blockList = blocked.checkedBlockList(options.blockList, "options.blockList");
  if (options.onread) reading.readInto(socket, transport, options.onread);
  if (options.noDelay) transport.setNoDelay(true);
  if (options.keepAlive) transport.setKeepAlive({ enable: true, initialDelay });

  const allowHalfOpen = !!options.allowHalfOpen;
  Duplex.call(
    socket,
    Object.assign(options, { allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false }),
  );
}

export const SocketConstructor = callableClass(Socket, (socket, given?: SocketOptions | number) => {
  const options = typeof given === "number" ? ({ fd: given } as SocketOptions) : { ...given };
  initSocket(socket, options, new Transport(socket));
});

/** A socket over a handle that is connected already. It does not begin to read by itself. */
export function adoptHandle(handle: StreamHandle, options: SocketOptions): Socket {
  const socket = new SocketConstructor(options);
  socket[TRANSPORT].attach(handle);
  socket[TRANSPORT].applySettings();
  return socket;
}
