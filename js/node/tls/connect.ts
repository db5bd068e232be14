// tls.connect(), and how a client judges its server.
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { validateFunction, validateNumber } from "../../core/internal/validate.ts";
import { environment } from "../../core/process/environment.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import { type Place, readPlace } from "../net/arguments.ts";
import { isIP } from "../net/ip.ts";
import type { Duplex } from "../stream/classes.ts";
import type { Certificate } from "./certificate.ts";
import { connectionReset } from "./errors.ts";
import { checkServerIdentity } from "./identity.ts";
import { defaults } from "./settings.ts";
import { distrustOf, type TLSSocket, TLSSocketConstructor, type TlsSocketOptions } from "./socket.ts";

export interface ConnectOptions extends TlsSocketOptions, Place {
  socket?: Duplex;
  servername?: string;
  timeout?: number;
  localAddress?: string;
  minDHSize?: number;
  checkServerIdentity?(host: string, certificate: Certificate): Error | undefined;
}

let hasWarned = false;

function environmentAllowsAnyone(): boolean {
  if (environment.NODE_TLS_REJECT_UNAUTHORIZED !== "0") return false;
  if (!hasWarned) {
    warnings.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS " +
        "requests insecure by disabling certificate verification.",
    );
  }
  hasWarned = true;
  return true;
}

/** Takes what net.connect() does, with more options after the port, the host or the path. */
function readArguments(args: unknown[]): [ConnectOptions, (() => void) | undefined] {
  const [place, onSecure] = readPlace<ConnectOptions>(args);
  const more = args.slice(1, 3).find((argument) => typeof argument === "object" && argument !== null);
  const options: ConnectOptions = { ...place, ...(more as object), isServer: false };
  options.rejectUnauthorized ??= !environmentAllowsAnyone();
  if (options.checkServerIdentity !== undefined)
    validateFunction(options.checkServerIdentity, "options.checkServerIdentity");
  if (options.minDHSize !== undefined) validateNumber(options.minDHSize, "options.minDHSize");
  if (options.servername && isIP(options.servername) !== 0) {
    const reason = "Setting the TLS ServerName to an IP address is not permitted.";
    throw invalidArgValue("options.servername", options.servername, reason);
  }
  return [options, onSecure];
}

/** The name is checked on a resumed session too, since a script may offer that to any host. */
function objectionTo(socket: TLSSocket, options: ConnectOptions): (Error & { code?: string }) | undefined {
  const { checkServerIdentity: check = defaults.checkServerIdentity } = options;
  const host = options.servername || options.host || socket._parent?._host || "localhost";
  return distrustOf(socket) ?? check(host as string, socket.getPeerCertificate(check !== checkServerIdentity) ?? {});
}

function judge(socket: TLSSocket, options: ConnectOptions): void {
  const { minDHSize = 1024 } = options;
  const { type, size = 0 } = socket.getEphemeralKeyInfo() ?? {};
  if (type === "DH" && size < minDHSize) {
    throw codedError(Error, "ERR_TLS_DH_PARAM_SIZE", `DH parameter size ${size} is less than ${minDHSize}`);
  }
  const objection = objectionTo(socket, options);
  socket.authorized = !objection;
  if (!objection) return;
  socket.authorizationError = objection.code || objection.message;
  if (options.rejectUnauthorized !== false) throw objection;
}

export function connect(...args: unknown[]): TLSSocket {
  const [options, onSecure] = readArguments(args);
  const socket = new TLSSocketConstructor(options.socket, options);
  if (socket.destroyed) return socket;

  function onEarlyEnd(): void {
    const error = connectionReset("Client network socket disconnected before secure TLS connection was established");
    const { path, host, port, localAddress } = options;
    socket.destroy(Object.assign(error, { path, host, port, localAddress }));
  }
  socket.on("end", onEarlyEnd).on("secure", () => {
    try {
      judge(socket, options);
    } catch (objection) {
      socket.destroy(objection as Error);
      return;
    }
    socket.secureConnecting = false;
    socket.off("end", onEarlyEnd).emit("secureConnect");
  });
  if (onSecure !== undefined) socket.once("secureConnect", onSecure);
  if (options.servername) socket.setServername(options.servername);
  if (!options.socket) {
    socket.connect(options);
    if (options.timeout) socket.setTimeout(options.timeout);
  }
  socket._start();
  return socket;
}
