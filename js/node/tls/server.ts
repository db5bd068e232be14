// tls.Server, and how it judges its clients.
import { newTicketKeys } from "native:tls";
import type { Listener } from "../../core/events/emitter.ts";
import { codedError } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { validateNumber, validateObject } from "../../core/internal/validate.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import { Buffer } from "../buffer/buffer.ts";
import { callableClass } from "../net/callable.ts";
import { Server as NetServer, ServerConstructor as NetServerConstructor } from "../net/server.ts";
import { checkedTimeout } from "../net/socket.ts";
import type { Duplex } from "../stream/classes.ts";
import { type ContextOptions, Credentials, checkedTicketKeys, createSecureContext, SecureContext } from "./context.ts";
import { connectionReset, refuseAbsentOptions } from "./errors.ts";
import { encodeProtocols, type HelloOptions } from "./hello.ts";
import { distrustOf, type TLSSocket, TLSSocketConstructor, validateHelloOptions } from "./socket.ts";

export interface ServerOptions extends ContextOptions, HelloOptions {
  rejectUnauthorized?: unknown;
  handshakeTimeout?: number;
}

interface State {
  context: SecureContext;
  ticketKeys: Uint8Array;
  handshakeTimeout: number;
  /** What addContext() was given, with the latest first. */
  named: { pattern: RegExp; context: SecureContext }[];
  SNICallback: HelloOptions["SNICallback"];
}

const STATE = Symbol("TLS state");
const ON_REJECTION = Symbol.for("nodejs.rejection");
const USUAL_HANDSHAKE_TIMEOUT = 120_000;

/** A star stands for any part of one label. */
function patternOf(name: string): RegExp {
  return new RegExp(`^${name.split("*").map(RegExp.escape).join("[^.]*")}$`, "i");
}

/** Until the client has been accepted the script does not have the socket, so its failures are the server's to report. */
function awaitHandshake(server: Server, socket: TLSSocket): void {
  const { handshakeTimeout } = server[STATE];
  let isSettled = false;
  function settle(): void {
    isSettled = true;
    clearBackgroundTimeout(timer);
  }
  function report(error: Error): void {
    if (isSettled) return;
    settle();
    server.emit("tlsClientError", error, socket);
    socket.destroy();
  }
  const onClose = (): void => report(connectionReset("socket hang up"));
  const expire = (): void => report(codedError(Error, "ERR_TLS_HANDSHAKE_TIMEOUT", "TLS handshake timeout"));
  // A deadline, and not an idle time-out, which a client could put off for ever with a byte at a time.
  const timer = setBackgroundTimeout(expire, handshakeTimeout);

  socket.on("error", report).on("close", onClose);
  socket.on("secure", () => {
    if (socket._requestCert) {
      socket.authorizationError = distrustOf(socket)?.code ?? null;
      socket.authorized = socket.authorizationError === null;
      if (!socket.authorized && server.rejectUnauthorized) socket.destroy();
    }
    if (socket.destroyed) return;
    settle();
    socket.secureConnecting = false;
    socket.off("error", report).off("close", onClose);
    server.emit("secureConnection", socket);
  });
}

function onConnection(this: Server, stream: Duplex): void {
  const { context, SNICallback } = this[STATE];
  const { requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback } = this;
  const socket = new TLSSocketConstructor(stream, {
    isServer: true,
    server: this,
    secureContext: context,
    highWaterMark: this.highWaterMark,
    requestCert,
    rejectUnauthorized,
    ALPNProtocols,
    ALPNCallback,
    SNICallback,
  });
  if (this.pauseOnConnect) socket.pause();
  if (this.listenerCount("keylog") > 0) socket.on("keylog", (line) => this.emit("keylog", line, socket));
  awaitHandshake(this, socket);
}

export class Server extends NetServerConstructor {
  declare [STATE]: State;
  declare requestCert: boolean;
  declare rejectUnauthorized: boolean;
  declare ALPNProtocols: Buffer | undefined;
  declare ALPNCallback: HelloOptions["ALPNCallback"];

  /** For the connections to come. */
  setSecureContext(options: ContextOptions): void {
    validateObject(options, "options");
    // With new keys, no session that the old settings accepted is resumed.
    const ticketKeys = options.ticketKeys
      ? checkedTicketKeys(options.ticketKeys, "options.ticketKeys")
      : newTicketKeys();
    this[STATE].context = createSecureContext({
      ...options,
      honorCipherOrder: options.honorCipherOrder ?? true,
      ticketKeys,
    });
    this[STATE].ticketKeys = Uint8Array.from(ticketKeys);
  }

  addContext(servername: string, context: SecureContext | ContextOptions): void {
    const message = '"servername" is required parameter for Server.addContext';
    if (!servername) throw codedError(Error, "ERR_TLS_REQUIRED_SERVER_NAME", message);
    const made = context instanceof SecureContext ? context : createSecureContext(context);
    this[STATE].named.unshift({ pattern: patternOf(servername), context: made });
  }

  getTicketKeys(): Buffer {
    return Buffer.from(this[STATE].ticketKeys);
  }

  setTicketKeys(keys: unknown): void {
    const state = this[STATE];
    state.ticketKeys = Uint8Array.from(checkedTicketKeys(keys, "keys"));
    Credentials.nativeOf(state.context.context, false).useTicketKeys(state.ticketKeys);
  }

  [ON_REJECTION](error: Error, event: unknown, socket: TLSSocket): void {
    if (event === "secureConnection") socket.destroy(error);
    else Reflect.apply(Reflect.get(NetServer.prototype, ON_REJECTION), this, [error, event, socket]);
  }
}

export const ServerConstructor = callableClass(
  Server,
  (server, first?: ServerOptions | Listener | null, second?: Listener) => {
    const [options, onSecure]: [ServerOptions, Listener?] =
      typeof first === "function" ? [{}, first] : [first ?? {}, second];
    validateObject(options, "options");
    refuseAbsentOptions(options, ["pskCallback", "enableTrace"]);
    validateHelloOptions(options);
    const handshakeTimeout = options.handshakeTimeout || USUAL_HANDSHAKE_TIMEOUT;
    validateNumber(handshakeTimeout, "options.handshakeTimeout");

    Reflect.apply(NetServerConstructor, server, [options, onConnection]);
    const named: State["named"] = [];
    const byName: State["SNICallback"] = (name, answer) =>
      answer(null, named.find(({ pattern }) => pattern.test(name))?.context);
    const SNICallback = options.SNICallback || byName;
    defineHidden(server, STATE, { handshakeTimeout: checkedTimeout(handshakeTimeout), named, SNICallback });
    server.requestCert = options.requestCert === true;
    server.rejectUnauthorized = options.rejectUnauthorized !== false;
    server.ALPNProtocols = encodeProtocols(options.ALPNProtocols);
    server.ALPNCallback = options.ALPNCallback;
    server.setSecureContext(options);
    if (onSecure) server.on("secureConnection", onSecure);
  },
);
