// node:tls. docs/http.md describes it.
import { defineLazy } from "../core/internal/primordials.ts";
import { withAbsent } from "./absent/exports.ts";
import { connect } from "./tls/connect.ts";
import { createSecureContext, SecureContextConstructor } from "./tls/context.ts";
import { encodeProtocols } from "./tls/hello.ts";
import { type Server, ServerConstructor } from "./tls/server.ts";
import { defaults } from "./tls/settings.ts";
import { TLSSocketConstructor } from "./tls/socket.ts";
import { blankContext, getCACertificates, setDefaultCACertificates } from "./tls/trust.ts";

function createServer(...args: ConstructorParameters<typeof ServerConstructor>): Server {
  return new ServerConstructor(...args);
}

function getCiphers(): string[] {
  const names = blankContext().ciphers();
  return names.map((name) => name.toLowerCase()).sort();
}

function convertALPNProtocols(protocols: unknown, target: { ALPNProtocols?: Uint8Array }): void {
  const encoded = encodeProtocols(protocols);
  if (encoded !== undefined) target.ALPNProtocols = encoded;
}

const tls = Object.assign(defaults, {
  CLIENT_RENEG_LIMIT: 0,
  CLIENT_RENEG_WINDOW: 600,
  SecureContext: SecureContextConstructor,
  Server: ServerConstructor,
  TLSSocket: TLSSocketConstructor,
  connect,
  convertALPNProtocols,
  createSecureContext,
  createServer,
  getCACertificates,
  getCiphers,
  setDefaultCACertificates,
});
defineLazy(tls, "rootCertificates", () => getCACertificates("bundled"), true);

export default withAbsent("tls", tls);
