declare module "node:tls" {
  import { type ConnectOptions, Server as NetServer, type ServerOptions, Socket } from "node:net";
  import type { Duplex } from "node:stream";

  type Pem = string | Uint8Array;
  type SecureVersion = "TLSv1" | "TLSv1.1" | "TLSv1.2" | "TLSv1.3";

  interface SecureContextOptions {
    /** Whom to trust, in the place of the system's authorities. */
    ca?: Pem | Pem[];
    /** A certificate, followed by those that lead from it towards a root. */
    cert?: Pem | Pem[];
    key?: Pem | (Pem | { pem: Pem; passphrase?: string })[];
    pfx?: Uint8Array | (Uint8Array | { buf: Uint8Array; passphrase?: string })[];
    passphrase?: string;
    crl?: Pem | Pem[];
    minVersion?: SecureVersion;
    maxVersion?: SecureVersion;
    secureProtocol?: string;
    secureOptions?: number;
    ciphers?: string;
    honorCipherOrder?: boolean;
    sigalgs?: string;
    ecdhCurve?: string;
    dhparam?: Pem;
    sessionIdContext?: string;
    /** In seconds. */
    sessionTimeout?: number;
    ticketKeys?: Uint8Array;
  }

  class SecureContext {
    readonly context: { addCACert(certificates: Pem): void };
  }

  interface CommonOptions extends SecureContextOptions {
    ALPNProtocols?: readonly string[] | Uint8Array;
    /** On unless it is false. */
    rejectUnauthorized?: boolean;
  }

  interface ClientOptions extends CommonOptions {
    secureContext?: SecureContext;
    /** The name to ask for, and to check the certificate against. */
    servername?: string;
    checkServerIdentity?(host: string, certificate: PeerCertificate): Error | undefined;
    session?: Uint8Array;
    minDHSize?: number;
  }

  interface ConnectionOptions extends ClientOptions, ConnectOptions {
    /** A stream to run over, in the place of a new connection. */
    socket?: Duplex;
  }

  interface TlsOptions extends CommonOptions, ServerOptions {
    requestCert?: boolean;
    handshakeTimeout?: number;
    SNICallback?(servername: string, answer: (error: Error | null, context?: SecureContext) => void): void;
    ALPNCallback?(this: TLSSocket, offer: { servername: string | false; protocols: string[] }): string | undefined;
  }

  interface PeerCertificate {
    subject: Record<string, string | string[] | undefined>;
    issuer: Record<string, string | string[] | undefined>;
    subjectaltname?: string;
    infoAccess?: Record<string, string[] | undefined>;
    ca: boolean;
    bits?: number;
    modulus?: string;
    exponent?: string;
    pubkey?: Buffer;
    asn1Curve?: string;
    nistCurve?: string;
    valid_from: string;
    valid_to: string;
    fingerprint: string;
    fingerprint256: string;
    fingerprint512: string;
    ext_key_usage?: string[];
    serialNumber: string;
    raw: Buffer;
    /** Only from `getPeerCertificate(true)`. A root is its own. */
    issuerCertificate?: PeerCertificate;
  }

  class TLSSocket extends Socket {
    constructor(stream?: Duplex, options?: TlsOptions & ClientOptions & { isServer?: boolean });
    readonly encrypted: true;
    readonly authorized: boolean;
    readonly authorizationError: string | null;
    readonly servername: string | false | null;
    readonly alpnProtocol: string | false | null;
    /** An empty object if the peer showed none. */
    getPeerCertificate(withIssuers?: boolean): PeerCertificate;
    getCertificate(): Partial<PeerCertificate> | null;
    getProtocol(): string | null;
    getCipher(): { name: string; standardName: string; version: string };
    getEphemeralKeyInfo(): { type?: string; name?: string; size?: number } | null;
    getFinished(): Buffer | undefined;
    getPeerFinished(): Buffer | undefined;
    getSession(): Buffer | undefined;
    isSessionReused(): boolean;
    exportKeyingMaterial(length: number, label: string, context?: Uint8Array): Buffer;
    setKeyCert(context: SecureContext | SecureContextOptions): void;
    setMaxSendFragment(size: number): boolean;
    disableRenegotiation(): void;
  }

  class Server extends NetServer {
    constructor(options?: TlsOptions, onSecureConnection?: (socket: TLSSocket) => void);
    addContext(servername: string, context: SecureContext | SecureContextOptions): void;
    setSecureContext(options: SecureContextOptions): void;
    getTicketKeys(): Buffer;
    setTicketKeys(keys: Uint8Array): void;
  }

  function connect(options: ConnectionOptions, onSecure?: () => void): TLSSocket;
  function connect(portOrPath: number | string, options?: ConnectionOptions, onSecure?: () => void): TLSSocket;
  function connect(port: number, host: string, options?: ConnectionOptions, onSecure?: () => void): TLSSocket;
  function createServer(options?: TlsOptions, onSecureConnection?: (socket: TLSSocket) => void): Server;
  function createSecureContext(options?: SecureContextOptions): SecureContext;
  function checkServerIdentity(host: string, certificate: PeerCertificate): Error | undefined;
  function getCACertificates(type?: "default" | "system" | "bundled" | "extra"): readonly string[];
  function setDefaultCACertificates(certificates: readonly Pem[]): void;
  function getCiphers(): string[];
  const rootCertificates: readonly string[];
  let DEFAULT_CIPHERS: string;
  let DEFAULT_ECDH_CURVE: string;
  let DEFAULT_MIN_VERSION: SecureVersion;
  let DEFAULT_MAX_VERSION: SecureVersion;
}
