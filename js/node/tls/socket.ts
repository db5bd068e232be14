// tls.TLSSocket: a net.Socket whose transport encrypts. It judges no peer: connect.ts and server.ts do.
import { TlsSession } from "native:tls";
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { validateFunction, validateInteger, validateString } from "../../core/internal/validate.ts";
import { adoptAsBuffer, Buffer } from "../buffer/buffer.ts";
import { readPlace } from "../net/arguments.ts";
import { callableClass } from "../net/callable.ts";
import { initSocket, type Socket, SocketConstructor, type SocketOptions, transportOf } from "../net/socket.ts";
import type { StreamHandle } from "../net/stream-handle.ts";
import { socketClosedError } from "../net/transport.ts";
import type { Duplex } from "../stream/classes.ts";
import { type Certificate, certificateOf, chainOf } from "./certificate.ts";
import { type ContextOptions, Credentials, createSecureContext } from "./context.ts";
import { notSecureYet, refuseAbsentOptions } from "./errors.ts";
import { answerHello, encodeProtocols, type HelloOptions } from "./hello.ts";
import { bytesOf } from "./settings.ts";
import { TlsTransport } from "./transport.ts";
import { Wire } from "./wire.ts";

export interface TlsSocketOptions extends ContextOptions, HelloOptions, SocketOptions {
  isServer?: boolean;
  server?: object;
  secureContext?: unknown;
  rejectUnauthorized?: unknown;
  session?: unknown;
  highWaterMark?: number;
  signal?: unknown;
}

const HANDLE = Symbol("handle");
const IS_SERVER = Symbol("is a server's");

const DIALLING_EVENTS = ["lookup", "connectionAttempt", "connectionAttemptFailed", "connectionAttemptTimeout"];

export function tlsTransportOf(socket: TLSSocket): TlsTransport {
  return transportOf(socket) as TlsTransport;
}

function sessionOf(socket: TLSSocket): TlsSession | undefined {
  return tlsTransportOf(socket).session;
}

/** Null if the peer showed a chain that is trusted. */
export function distrustOf(socket: TLSSocket): (Error & { code: string }) | null {
  const [code, reason] = sessionOf(socket)?.distrust() ?? [];
  return code === undefined ? null : Object.assign(new Error(reason), { code });
}

function unlessEmpty(bytes: Uint8Array | undefined): Buffer | undefined {
  return bytes?.length ? adoptAsBuffer(bytes) : undefined;
}

/** What packages look for in Node's `socket._handle`, which is also `socket.ssl`. */
class TlsHandle {
  readonly #socket: TLSSocket;
  readonly _parentWrap: Duplex;

  constructor(socket: TLSSocket, wire: Wire) {
    this.#socket = socket;
    this._parentWrap = wire.stream;
  }

  verifyError(): Error | null {
    return distrustOf(this.#socket);
  }
}

export class TLSSocket extends SocketConstructor {
  declare [HANDLE]: TlsHandle;
  declare [IS_SERVER]: boolean;
  declare encrypted: true;
  declare authorized: boolean;
  declare authorizationError: string | null;
  /** Both are null until they are known. */
  declare servername: string | false | null;
  declare alpnProtocol: string | false | null;
  declare secureConnecting: boolean;
  declare _secureEstablished: boolean;
  declare _requestCert: boolean;
  declare _parent: Socket | null;

  override get _handle(): StreamHandle | null {
    return this.ssl as StreamHandle | null;
  }

  get ssl(): object | null {
    return this[HANDLE] === undefined || this.destroyed ? null : this[HANDLE];
  }

  override connect(...args: unknown[]): this {
    const [options, onConnect] = readPlace(args);
    if (this._parent === null) throw invalidArgType("socket", "an instance of net.Socket", this[HANDLE]._parentWrap);
    // Unlike a plain socket, it cannot be used again.
    if (this.destroyed) throw socketClosedError();
    if (onConnect !== undefined) this.once("connect", onConnect);
    this._parent.connect(options);
    return this;
  }

  /** A client that the constructor made begins its handshake at this call, or when it first writes. */
  _start(): void {
    if (this.connecting) this.once("connect", () => this._start());
    else tlsTransportOf(this).begin();
  }

  override resetAndDestroy(): this {
    throw codedError(TypeError, "ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
  }

  setServername(name: unknown): void {
    validateString(name, "name");
    if (this[IS_SERVER])
      throw codedError(Error, "ERR_TLS_SNI_FROM_SERVER", "Cannot issue SNI from a TLS server-side socket");
    sessionOf(this)?.askForName(name);
    this.servername = name;
  }

  setSession(session: unknown): void {
    sessionOf(this)?.resume(typeof session === "string" ? Buffer.from(session, "latin1") : bytesOf(session, "session"));
  }

  getSession(): Buffer | undefined {
    return unlessEmpty(sessionOf(this)?.saved());
  }

  isSessionReused(): boolean | null {
    return sessionOf(this)?.isResumed() ?? null;
  }

  /** For a server's ALPNCallback. */
  setKeyCert(context: unknown): void {
    const given = context as ContextOptions & { context?: unknown };
    const credentials = Credentials.of(given.context ?? createSecureContext(given));
    sessionOf(this)?.switchContext(Credentials.nativeOf(credentials, this[IS_SERVER] && this._requestCert));
  }

  getPeerCertificate(detailed?: unknown): Certificate | null {
    const chain = sessionOf(this)?.peerChain(!!detailed);
    if (chain === undefined) return null;
    if (chain.length === 0) return {};
    return detailed ? chainOf(chain) : certificateOf(chain[0]);
  }

  getCertificate(): Certificate | null {
    const facts = sessionOf(this)?.ownCertificate();
    if (facts !== undefined) return certificateOf(facts);
    return this.destroyed ? null : {};
  }

  getProtocol(): string | null {
    return sessionOf(this)?.version() ?? null;
  }

  getCipher(): object | null | undefined {
    if (this.destroyed) return null;
    const [name, standardName, version] = sessionOf(this)?.cipher() ?? [];
    return name === undefined ? undefined : { name, standardName, version };
  }

  getEphemeralKeyInfo(): { type?: string; name?: string; size?: number } | null {
    if (this.destroyed || this[IS_SERVER]) return null;
    const [type, name, size] = sessionOf(this)?.ephemeralKey() ?? [];
    if (type === undefined) return {};
    return type === "DH" ? { type, size } : { type, name, size };
  }

  getFinished(): Buffer | undefined {
    return unlessEmpty(sessionOf(this)?.finishedMessage(false));
  }

  getPeerFinished(): Buffer | undefined {
    return unlessEmpty(sessionOf(this)?.finishedMessage(true));
  }

  exportKeyingMaterial(length: unknown, label: unknown, context?: unknown): Buffer {
    validateInteger(length, "length", 1, 2 ** 32 - 1);
    validateString(label, "label");
    const bytes = context === undefined ? undefined : bytesOf(context, "context");
    const { session, isSecure } = tlsTransportOf(this);
    if (session === undefined || !isSecure) throw notSecureYet();
    return adoptAsBuffer(session.exportKeys(length, label, bytes));
  }

  setMaxSendFragment(size: unknown): boolean {
    validateInteger(size, "size", -(2 ** 31), 2 ** 31 - 1);
    return sessionOf(this)?.limitRecords(size) ?? false;
  }

  /** It is always off. */
  disableRenegotiation(): void {}
}

function roleOf({ isServer, requestCert, rejectUnauthorized }: TlsSocketOptions) {
  if (!isServer) return "client";
  if (!requestCert) return "server";
  return rejectUnauthorized ? "server_requiring_certificate" : "server_asking_for_certificate";
}

export function validateHelloOptions({ ALPNProtocols, ALPNCallback, SNICallback }: HelloOptions): void {
  if (SNICallback) validateFunction(SNICallback, "options.SNICallback");
  if (!ALPNCallback) return;
  validateFunction(ALPNCallback, "options.ALPNCallback");
  const message = "The ALPNCallback and ALPNProtocols TLS options are mutually exclusive";
  if (ALPNProtocols) throw codedError(TypeError, "ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS", message);
}

function openSession(options: TlsSocketOptions, credentials: Credentials): TlsSession {
  const role = roleOf(options);
  const context = Credentials.nativeOf(credentials, role !== "server");
  const session = new TlsSession(context, role);
  if (!options.secureContext) context.release();
  const protocols = options.isServer ? undefined : encodeProtocols(options.ALPNProtocols);
  if (protocols?.length) session.offerProtocols(protocols);
  return session;
}

function onSecure(socket: TLSSocket, session: TlsSession): void {
  socket._secureEstablished = true;
  socket.servername ??= false;
  socket.alpnProtocol = adoptAsBuffer(session.protocol()).toString("latin1") || false;
  socket.emit("secure");
}

/** The socket below is still to connect, and the one above says what becomes of that. */
function followDialling(socket: TLSSocket, below: Socket): void {
  socket.connecting = true;
  for (const event of DIALLING_EVENTS) below.on(event, (...details: unknown[]) => socket.emit(event, ...details));
  below.once("connect", () => {
    socket.connecting = false;
    socket.autoSelectFamilyAttemptedAddresses = below.autoSelectFamilyAttemptedAddresses;
    transportOf(socket).noteTraffic();
    socket.emit("connect");
    socket.emit("ready");
  });
}

export const TLSSocketConstructor = callableClass(
  TLSSocket,
  (socket, stream?: Duplex | null, given?: TlsSocketOptions) => {
    const options = { ...given };
    if (stream && typeof stream.pause !== "function") throw invalidArgType("socket", "an instance of Duplex", stream);
    refuseAbsentOptions(options, ["pskCallback", "requestOCSP", "enableTrace"]);
    validateHelloOptions(options);
    const credentials = Credentials.of(options.secureContext || createSecureContext(options));
    const session = openSession(options, credentials);
    const wire = new Wire(stream ?? new SocketConstructor({ blockList: options.blockList }));
    const transport = new TlsTransport(socket, wire, session, {
      onHello: (goOn) => answerHello(socket, session, options, credentials, goOn),
      onSecure: () => onSecure(socket, session),
    });

    const { highWaterMark, signal, onread, noDelay, keepAlive, keepAliveInitialDelay } = options;
    const allowHalfOpen = stream ? stream.allowHalfOpen : options.allowHalfOpen;
    const streamOptions = { allowHalfOpen, highWaterMark, signal, onread, noDelay, keepAlive, keepAliveInitialDelay };
    initSocket(socket, streamOptions, transport);
    defineHidden(socket, HANDLE, new TlsHandle(socket, wire));
    defineHidden(socket, IS_SERVER, !!options.isServer);
    socket.encrypted = true;
    socket.authorized = false;
    socket.authorizationError = null;
    socket.servername = null;
    socket.alpnProtocol = null;
    socket.secureConnecting = true;
    socket._secureEstablished = false;
    socket._requestCert = !options.isServer || !!options.requestCert;
    socket._parent = wire.socket ?? null;
    socket.server = options.server ?? null;
    if (socket.destroyed) return;

    if (wire.socket?.pending && !wire.socket.destroyed) followDialling(socket, wire.socket);
    if (options.isServer) socket._start();
    else if (options.session) socket.setSession(options.session);
    wire.listen(transport);
  },
);
