// What joins a TLS socket's stream to its wire, in the place of the handle that a plain socket has.
//
// Nothing that the script wrote is encrypted, and nothing is decrypted for it, until `onSecure` has returned and left the
// socket open. That is where the peer is judged.
import { encodeUtf8 } from "native:utf8";
import type { AddressInfo } from "native:sockets";
import type { TlsSession } from "native:tls";
import { codedError } from "../../core/internal/errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { adoptAsBuffer, Buffer } from "../buffer/buffer.ts";
import { transportOf } from "../net/socket.ts";
import { cancelledWriteError, type KeepAlive, socketClosedError, Transport } from "../net/transport.ts";
import type { Done, Duplex } from "../stream/classes.ts";
import defer * as errors from "./errors.ts";
import type { Wire, WireListener } from "./wire.ts";

export interface HandshakeListener {
  /** A server must choose a certificate and a protocol, and then call goOn(). */
  onHello(goOn: () => void): void;
  onSecure(): void;
}

type Phase = "not begun" | "shaking hands" | "answering hello" | "open" | "closed";

/** A long write is encrypted a slice at a time, so that it is not held twice, and its progress counts as traffic. */
const SLICE_BYTES = 128 * 1024;
/** What a peer may have the protocol itself answer, while it reads none of it. */
const MAX_UNREAD_ANSWERS = 64 * 1024;

export class TlsTransport extends Transport implements WireListener {
  readonly wire: Wire;
  readonly #session: TlsSession;
  readonly #listener: HandshakeListener;
  #phase: Phase = "not begun";
  /** The write or the shut-down that waits for the handshake. A stream makes one such call at a time. */
  #held: { isWrite: boolean; run(): void; done: Done } | undefined;
  #hasInputEnded = false;
  #hasOutputEnded = false;
  #unreadAnswers = 0;

  constructor(stream: Duplex, wire: Wire, session: TlsSession, listener: HandshakeListener) {
    super(stream);
    this.wire = wire;
    this.#session = session;
    this.#listener = listener;
  }

  /** Undefined once the socket has been destroyed. */
  get session(): TlsSession | undefined {
    return this.#phase === "closed" ? undefined : this.#session;
  }

  get isSecure(): boolean {
    return this.#phase === "open";
  }

  /** It waits a tick, for the script to add its listeners. */
  begin(): void {
    nextTick(() => {
      if (this.#phase !== "not begun") return;
      if (this.stream.listenerCount("keylog") > 0) this.#session.logKeys();
      this.#shakeHands();
    });
  }

  onData(bytes: Uint8Array): void {
    if (this.#phase === "closed" || this.#hasInputEnded) return;
    this.#session.receive(bytes);
    if (this.#phase === "open") this.#decrypt();
    else if (this.#phase === "shaking hands") this.#shakeHands();
    else this.wire.setReading(false);
  }

  onEnd(): void {
    if (this.#phase === "closed" || this.#hasInputEnded) return;
    this.#hasInputEnded = true;
    // The handshake can never finish now, so there is no use in staying half open.
    if (this.#phase !== "open") this.stream.once("end", () => this.stream.destroy());
    this.endReading(0);
  }

  onError(error: Error & { syscall?: string }): void {
    // A peer may close as soon as it has said that it will, and need not wait to hear the same.
    const isAfterFarewell =
      error.syscall === "read" ? this.#hasInputEnded : error.syscall === "write" && this.#hasOutputEnded;
    if (!isAfterFarewell) this.stream.destroy(error);
  }

  onClose(): void {
    const { stream } = this;
    if (this.#hasInputEnded && !stream.readableEnded && this.receiver === undefined)
      stream.once("end", () => stream.destroy());
    else stream.destroy();
  }

  #shakeHands(): void {
    this.#phase = "shaking hands";
    this.wire.setReading(true);
    let progress: ReturnType<TlsSession["shakeHands"]>;
    try {
      progress = this.#session.shakeHands();
    } catch (error) {
      this.#fail(error);
      return;
    }
    for (const line of this.#session.takeKeyLog()) this.stream.emit("keylog", Buffer.from(`${line}\n`));
    if (this.stream.destroyed) return;
    if (progress === "needs_input") {
      this.#flush();
    } else if (progress === "complete") {
      this.#open();
    } else {
      this.#phase = "answering hello";
      this.#listener.onHello(() => this.#shakeHands());
    }
  }

  #open(): void {
    this.#phase = "open";
    this.noteTraffic();
    this.#listener.onSecure();
    if (this.stream.destroyed) return;
    const held = this.#held;
    this.#held = undefined;
    held?.run();
    this.#flush();
    if (!this.stream.destroyed) this.#decrypt();
  }

  #decrypt(): void {
    const bytes = this.#session.read();
    const saved = this.stream.listenerCount("session") > 0 ? this.#session.takeNewSession() : undefined;
    if (saved !== undefined) this.stream.emit("session", adoptAsBuffer(saved));
    if (bytes !== undefined && !this.stream.destroyed) this.receive(adoptAsBuffer(bytes));
    if (this.stream.destroyed) return;
    let hasEnded: boolean;
    try {
      hasEnded = this.#session.hasEnded();
    } catch (error) {
      this.#fail(error);
      return;
    }
    this.#answer();
    if (hasEnded) this.onEnd();
  }

  /** Sends what reading has given rise to, such as the refusal of a second handshake. */
  #answer(): void {
    const output = this.#session.takeOutput();
    if (output === undefined || !this.wire.stream.writable) return;
    this.#unreadAnswers += output.length;
    this.wire.stream.write(output, () => {
      this.#unreadAnswers -= output.length;
    });
    if (this.#unreadAnswers > MAX_UNREAD_ANSWERS) {
      this.stream.destroy(codedError(Error, "ERR_TLS_SESSION_ATTACK", "TLS session renegotiation attack detected"));
    }
  }

  #flush(): void {
    const output = this.session?.takeOutput();
    if (output !== undefined && this.wire.stream.writable) this.wire.stream.write(output);
  }

  /** The peer gets the alert that says why. */
  #fail(thrown: unknown): void {
    this.#flush();
    const error = errors.detailed(thrown);
    this.stream.destroy(this.#held?.isWrite ? errors.failedWrite(error) : error);
  }

  #whenOpen(isWrite: boolean, run: () => void, done: Done): void {
    if (this.#phase === "closed") {
      done(isWrite ? socketClosedError() : null);
    } else {
      this.#held = { isWrite, run, done };
      this.begin();
    }
  }

  override write(data: Uint8Array | string, done: Done): void {
    const bytes = typeof data === "string" ? encodeUtf8(data) : data;
    this.bytesDispatched += bytes.length;
    if (this.#phase === "open") this.#encrypt(bytes, done);
    else this.#whenOpen(true, () => this.#encrypt(bytes, done), done);
  }

  #encrypt(bytes: Uint8Array, done: Done): void {
    const isLast = bytes.length <= SLICE_BYTES;
    this.noteTraffic();
    try {
      this.#session.write(isLast ? bytes : bytes.subarray(0, SLICE_BYTES));
    } catch (error) {
      done(errors.failedWrite(error as Error));
      return;
    }
    const output = this.#session.takeOutput();
    if (output === undefined) {
      done();
      return;
    }
    this.wire.stream.write(adoptAsBuffer(output), (failure) => {
      const error = failure ?? this.stream.errored;
      this.noteTraffic();
      if (error || isLast) done(error);
      else if (this.#phase === "closed") done(cancelledWriteError());
      else this.#encrypt(bytes.subarray(SLICE_BYTES), done);
    });
  }

  override shutDown(done: Done): void {
    if (this.#phase !== "open") {
      this.#whenOpen(false, () => this.shutDown(done), done);
      return;
    }
    this.#hasOutputEnded = true;
    this.#session.shutDown();
    this.#flush();
    this.wire.stream.end(null, null, () => done());
  }

  override close(onClosed: () => void): boolean {
    const held = this.#held;
    this.#held = undefined;
    this.#phase = "closed";
    this.#session.release();
    this.setIdleTimeout(0);
    this.wire.close(() => {
      held?.done(held.isWrite ? cancelledWriteError() : null);
      onClosed();
    });
    return true;
  }

  /** Until the handshake is over, it decides. */
  override setReading(reading: boolean): void {
    if (this.#phase === "open") this.wire.setReading(reading);
  }

  override rest(): void {
    this.#below?.rest();
  }

  override setReferenced(referenced: boolean): void {
    this.#below?.setReferenced(referenced);
  }

  override setNoDelay(enable: boolean): void {
    this.#below?.setNoDelay(enable);
  }

  override setKeepAlive(keepAlive: KeepAlive): void {
    this.#below?.setKeepAlive(keepAlive);
  }

  override localAddress(): AddressInfo | undefined {
    return this.#below?.localAddress();
  }

  override peerAddress(): AddressInfo | undefined {
    return this.#below?.peerAddress();
  }

  get #below(): Transport | undefined {
    return this.wire.socket && transportOf(this.wire.socket);
  }
}
