// What joins a socket's stream to its handle: reading, writing, the idle timer, and settings that wait for a connection.
import * as sockets from "native:sockets";
import * as streams from "native:streams";
import { codedError } from "../../core/internal/errors.ts";
import { adoptAsBuffer } from "../buffer/buffer.ts";
import type { Done, Duplex } from "../stream/classes.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import type { Timeout } from "../../core/timers/timeout.ts";
import type { BlockList } from "./blocked.ts";
import type { StreamHandle } from "./stream-handle.ts";

export interface KeepAlive {
  enable: boolean;
  /** In milliseconds, as is the interval. */
  initialDelay?: number;
  interval?: number;
  count?: number;
}

/** What takes the bytes that arrive, in the place of the socket's own stream. */
export interface Receiver {
  onData(bytes: Uint8Array): void;
  onEnd(): void;
  onError(error: Error): void;
}

const ECANCELED = -125;
const textSize = new Float64Array(1);

export function cancelledWriteError(): Error {
  return systemError(ECANCELED, "write");
}

export function socketClosedError(): Error {
  return codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed");
}

function known(address: sockets.AddressInfo | number): sockets.AddressInfo | undefined {
  return typeof address === "number" ? undefined : address;
}

function isSameKeepAlive(one: KeepAlive, other: KeepAlive): boolean {
  const isSameStart = one.enable === other.enable && one.initialDelay === other.initialDelay;
  return isSameStart && one.interval === other.interval && one.count === other.count;
}

export class Transport {
  readonly stream: Duplex;
  handle: StreamHandle | null = null;
  isUnix = false;
  /** The addresses that it may not connect to. */
  blockList: BlockList | undefined;
  bytesRead = 0;
  bytesDispatched = 0;
  /** Tells the server that accepted the connection when the socket is destroyed. */
  onRelease: (() => void) | undefined;
  /** Once TLS runs over the socket, its listeners and its encoding have nothing to do with what arrives. */
  receiver: Receiver | undefined;

  #referenced = true;
  #noDelay: boolean | undefined;
  #keepAlive: KeepAlive | undefined;
  #peer: sockets.AddressInfo | undefined;
  #reading = false;
  #afterWrite: Done | undefined;
  #afterShutDown: Done | undefined;
  /** How much of the write in progress was left when that was last looked at. */
  #waitingBytes = 0;
  #idleTimer: Timeout | undefined;

  constructor(stream: Duplex) {
    this.stream = stream;
  }

  /** Takes the place of the handle of an attempt to connect that has failed, if there was one. */
  attach(handle: StreamHandle): void {
    this.handle?.close();
    this.handle = handle;
    this.bytesRead = 0;
    this.bytesDispatched = 0;
    this.#peer = undefined;
    this.#reading = false;
    handle.on.data = (bytes) => this.receive(adoptAsBuffer(bytes));
    handle.on.end = (status) => this.endReading(status);
    handle.on.written = (status) => this.#finishWrite(status);
    handle.on.shutDown = () => this.#finishShutDown();
    if (!this.#referenced) handle.unref();
  }

  /** Returns false, and will not call back, if there is no handle. */
  close(onClosed: () => void): boolean {
    const { handle } = this;
    const afterWrite = this.#afterWrite;
    const afterShutDown = this.#afterShutDown;
    this.setIdleTimeout(0);
    this.handle = null;
    this.#afterWrite = undefined;
    this.#afterShutDown = undefined;
    this.#referenced = true;
    handle?.close(() => {
      afterWrite?.(cancelledWriteError());
      afterShutDown?.();
      onClosed();
    });
    return handle !== null;
  }

  setReferenced(referenced: boolean): void {
    this.#referenced = referenced;
    if (referenced) this.handle?.ref();
    else this.handle?.unref();
  }

  rest(): void {
    this.handle?.rest();
  }

  setNoDelay(enable: boolean): void {
    this.#noDelay = enable;
    this.applySettings();
  }

  setKeepAlive(keepAlive: KeepAlive): void {
    const before = this.#keepAlive;
    this.#keepAlive = keepAlive;
    // An HTTP agent asks for the same again after each request.
    if (before === undefined || !isSameKeepAlive(before, keepAlive)) this.applySettings();
  }

  /** As in Node, a setting that the system refuses is no error. */
  applySettings(): void {
    if (this.handle === null) return;
    if (this.#noDelay !== undefined) sockets.setNoDelay(this.handle.id, this.#noDelay);
    if (this.#keepAlive === undefined) return;
    const { enable, initialDelay = 0, interval = 1000, count = 10 } = this.#keepAlive;
    const idleSeconds = (initialDelay / 1000) | 0;
    if (idleSeconds > 0) sockets.setKeepAlive(this.handle.id, enable, idleSeconds, (interval / 1000) | 0, count | 0);
    else sockets.setKeepAlive(this.handle.id, enable, 0, 0, 0);
  }

  localAddress(): sockets.AddressInfo | undefined {
    return this.handle === null ? undefined : known(sockets.localAddress(this.handle.id));
  }

  /** Once known, it outlasts the connection. */
  peerAddress(): sockets.AddressInfo | undefined {
    if (this.handle !== null) this.#peer ??= known(sockets.peerAddress(this.handle.id));
    return this.#peer;
  }

  setReading(reading: boolean): void {
    if (this.#reading === reading || this.handle === null) return;
    this.#reading = reading;
    const status = streams.setReading(this.handle.id, reading);
    if (status < 0) this.stream.destroy(systemError(status, "read"));
  }

  protected receive(bytes: Uint8Array): void {
    this.bytesRead += bytes.length;
    this.noteTraffic();
    if (this.receiver !== undefined) this.receiver.onData(bytes);
    else if (!this.stream.push(bytes)) this.setReading(false);
  }

  protected endReading(status: number): void {
    if (status < 0) {
      const error = systemError(status, "read");
      if (this.receiver === undefined) this.stream.destroy(error);
      else this.receiver.onError(error);
      return;
    }
    this.noteTraffic();
    if (this.receiver !== undefined) {
      this.receiver.onEnd();
      return;
    }
    this.stream.push(null);
    // `end` must come even if the script never reads.
    this.stream.read(0);
  }

  /** Text goes as UTF-8. */
  write(data: Uint8Array | string, done: Done): void {
    if (this.handle === null) {
      done(socketClosedError());
      return;
    }
    this.noteTraffic();
    const { id } = this.handle;
    const isText = typeof data === "string";
    const waitingBytes = isText ? streams.writeText(id, data, textSize) : streams.write(id, data);
    this.bytesDispatched += isText ? textSize[0] : data.length;
    if (waitingBytes > 0) {
      this.#waitingBytes = waitingBytes;
      this.#afterWrite = done;
    } else {
      done(this.#writeFailure(waitingBytes));
    }
  }

  #finishWrite(status: number): void {
    const done = this.#afterWrite;
    this.#afterWrite = undefined;
    this.noteTraffic();
    done?.(this.#writeFailure(status));
  }

  /** A receiver hears of it in the place of the socket's own listeners, before the write's callback is called. */
  #writeFailure(status: number): Error | null {
    if (status >= 0) return null;
    const { receiver } = this;
    const error = systemError(status, "write");
    if (receiver === undefined) return error;
    nextTick(() => receiver.onError(error));
    return null;
  }

  shutDown(done: Done): void {
    if (this.handle !== null && streams.shutDown(this.handle.id) === 0) this.#afterShutDown = done;
    else done();
  }

  #finishShutDown(): void {
    const done = this.#afterShutDown;
    this.#afterShutDown = undefined;
    done?.();
  }

  /** Zero turns it off. */
  setIdleTimeout(delayMs: number): void {
    if (this.#idleTimer !== undefined) clearBackgroundTimeout(this.#idleTimer);
    this.#idleTimer = delayMs === 0 ? undefined : setBackgroundTimeout(() => this.#checkIdle(), delayMs);
  }

  noteTraffic(): void {
    this.#idleTimer?.refresh();
  }

  /** A long write that is getting through counts as traffic. */
  #checkIdle(): void {
    const before = this.#waitingBytes;
    if (this.#afterWrite !== undefined && this.handle !== null)
      this.#waitingBytes = streams.waitingBytes(this.handle.id);
    if (this.#waitingBytes === before) this.stream.emit("timeout");
    else this.noteTraffic();
  }
}
