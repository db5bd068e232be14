// The errors of node:tls that more than one file gives.
import { codedError } from "../../core/internal/errors.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import defer * as absent from "../absent/exports.ts";

const EPROTO = -71;
const FROM_OPENSSL = /^error:[\dA-F]{8}:([^:]*):[^:]*:(.*)/;

/** Gives an error from OpenSSL the parts of its message as properties. */
export function detailed(thrown: unknown): Error {
  const error = thrown as Error;
  const parts = FROM_OPENSSL.exec(error.message);
  return parts === null ? error : Object.assign(error, { library: parts[1], reason: parts[2] });
}

/** How Node reports a failed handshake to a script that has written already, as every HTTPS request has. */
export function failedWrite(cause: Error): Error {
  return systemError(EPROTO, "write", `write EPROTO ${cause.message}`);
}

export function connectionReset(message: string): Error {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

export function notSecureYet(): Error {
  return codedError(Error, "ERR_TLS_INVALID_STATE", "TLS socket connection must be securely established");
}

/** To ignore one of these options would leave a connection less safe than the script believes. */
export function refuseAbsentOptions(options: object, names: string[]): void {
  for (const name of names) if (Reflect.get(options, name)) throw absent.unavailable(`tls option ${name}`);
}
