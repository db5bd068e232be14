// tls.createSecureContext().
import { TlsContext } from "native:tls";
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import { callableClass } from "../net/callable.ts";
import { detailed, refuseAbsentOptions } from "./errors.ts";
import { bytesOf, type ProtocolOptions, settingsOf } from "./settings.ts";
import { newDefaultTrust, sharedDefaultTrust } from "./trust.ts";

export interface ContextOptions extends ProtocolOptions {
  ca?: unknown;
  cert?: unknown;
  key?: unknown;
  pfx?: unknown;
  crl?: unknown;
  dhparam?: unknown;
  passphrase?: string;
  ticketKeys?: unknown;
  sessionIdContext?: string;
}

const ABSENT_OPTIONS = ["allowPartialTrustChain", "clientCertEngine", "privateKeyEngine", "privateKeyIdentifier"];
const TICKET_KEYS_BYTES = 48;

function listOf(value: unknown): unknown[] {
  if (!value) return [];
  return Array.isArray(value) ? value : [value];
}

/** A key or a bundle may come as an object that has it in `field`, with a passphrase of its own. */
function secretOf(item: unknown, field: string, name: string, usualPassphrase?: string): [Uint8Array, string] {
  const given = item as Record<string, unknown> | null;
  const passphrase = given?.passphrase ?? usualPassphrase ?? "";
  validateString(passphrase, "options.passphrase");
  return [bytesOf(given?.[field] ?? item, name), passphrase];
}

export function checkedTicketKeys(keys: unknown, name: string): Uint8Array {
  if (!ArrayBuffer.isView(keys)) throw invalidArgType(name, "an instance of Buffer, TypedArray, or DataView", keys);
  if (keys.byteLength !== TICKET_KEYS_BYTES) throw invalidArgValue(name, keys.byteLength, "must be exactly 48 bytes");
  return bytesOf(keys, name);
}

/** What scripts know as `secureContext.context`. */
export class Credentials {
  readonly #native: TlsContext;
  /** Until then it is to share the default store, which must never be added to. */
  #hasOwnStore: boolean;
  readonly sessionIdContext: string;

  constructor(options: ContextOptions) {
    refuseAbsentOptions(options, ABSENT_OPTIONS);
    const { ca, cert, key, pfx, crl, dhparam, passphrase, ticketKeys } = options;
    const native = new TlsContext(settingsOf(options));
    this.#native = native;
    this.#hasOwnStore = !!ca;
    this.sessionIdContext = options.sessionIdContext ?? "";
    validateString(this.sessionIdContext, "options.sessionIdContext");

    for (const pem of listOf(ca)) this.addCACert(pem);
    for (const pem of listOf(cert)) native.useChain(bytesOf(pem, "options.cert"));
    for (const item of listOf(key)) native.useKey(...secretOf(item, "pem", "options.key", passphrase));
    for (const item of listOf(pfx)) {
      const issuers = native.useBundle(...secretOf(item, "buf", "options.pfx", passphrase));
      if (issuers !== "") this.addCACert(issuers);
    }
    for (const pem of listOf(crl)) this.#withOwnStore().addRevocations(bytesOf(pem, "options.crl"));
    if (dhparam) native.useDhParameters(bytesOf(dhparam === "auto" ? "" : dhparam, "options.dhparam"));
    if (ticketKeys) native.useTicketKeys(checkedTicketKeys(ticketKeys, "options.ticketKeys"));
  }

  addCACert(pem: unknown): void {
    const bytes = bytesOf(pem, "options.ca");
    this.#withOwnStore().trust(bytes, true);
  }

  #withOwnStore(): TlsContext {
    if (!this.#hasOwnStore) this.#native.trustAs(newDefaultTrust());
    this.#hasOwnStore = true;
    return this.#native;
  }

  /** Takes a SecureContext, or its `context`. */
  static of(given: unknown): Credentials {
    const credentials = given instanceof SecureContext ? given.context : given;
    if (credentials instanceof Credentials) return credentials;
    throw codedError(TypeError, "ERR_TLS_INVALID_CONTEXT", "context must be a SecureContext");
  }

  static nativeOf(credentials: Credentials, judgesPeers: boolean): TlsContext {
    if (judgesPeers && !credentials.#hasOwnStore) credentials.#native.trustAs(sharedDefaultTrust());
    return credentials.#native;
  }
}

export class SecureContext {
  declare context: Credentials;
}

export const SecureContextConstructor = callableClass(SecureContext, (made, options?: ContextOptions | null) => {
  try {
    made.context = new Credentials(options ?? {});
  } catch (error) {
    throw detailed(error);
  }
});

export function createSecureContext(options?: ContextOptions | null): SecureContext {
  return new SecureContextConstructor(options);
}
