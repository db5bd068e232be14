// Whom a context trusts when it is given no `ca`: the system's authorities, and those of NODE_EXTRA_CA_CERTS.
import { TlsContext } from "native:tls";
import { invalidArgType, invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import { environment } from "../../core/process/environment.ts";
import { printLine } from "../../core/process/output.ts";
import { bytesOf } from "./settings.ts";

const ALL_SUITES = `TLS_AES_128_GCM_SHA256 TLS_AES_256_GCM_SHA384 TLS_CHACHA20_POLY1305_SHA256 TLS_AES_128_CCM_SHA256
  TLS_AES_128_CCM_8_SHA256`.replace(/\s+/g, ":");

/** What setDefaultCACertificates() has put in their place. */
let replacement: Uint8Array[] | undefined;
/** Reading the system's takes tens of milliseconds, so it is done once, and only when a peer is to be judged. */
let shared: TlsContext | undefined;
let hasWarned = false;
const lists = new Map<string, readonly string[]>();

export function blankContext(): TlsContext {
  return new TlsContext({ minVersion: 0, maxVersion: 0, ciphers: "ALL", suites: ALL_SUITES, flags: 0 });
}

function trustExtra(context: TlsContext): void {
  try {
    context.trustExtra();
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code === "ERR_ACCESS_DENIED") throw error;
    const path = environment.NODE_EXTRA_CA_CERTS;
    if (!hasWarned) printLine("warn", `Warning: Ignoring extra certs from \`${path}\`, load failed: ${message}`);
    hasWarned = true;
  }
}

/** A store that may be added to. */
export function newDefaultTrust(): TlsContext {
  const context = blankContext();
  if (replacement === undefined) {
    context.trustSystem();
    trustExtra(context);
  } else {
    for (const pem of replacement) context.trust(pem, false);
  }
  return context;
}

export function sharedDefaultTrust(): TlsContext {
  shared ??= newDefaultTrust();
  return shared;
}

function trustOf(type: string): TlsContext {
  if (type === "default") return sharedDefaultTrust();
  const context = blankContext();
  if (type === "extra") trustExtra(context);
  // tickloop carries no authorities of its own.
  else if (type === "system" || type === "bundled") context.trustSystem();
  else throw invalidArgValue("type", type);
  return context;
}

export function getCACertificates(type: unknown = "default"): readonly string[] {
  validateString(type, "type");
  const list = lists.get(type) ?? Object.freeze(trustOf(type).trusted());
  lists.set(type, list);
  return list;
}

export function setDefaultCACertificates(certs: unknown): void {
  if (!Array.isArray(certs)) throw invalidArgType("certs", "an instance of Array", certs);
  const pems = certs.map((pem, index) => Uint8Array.from(bytesOf(pem, `certs[${index}]`)));
  const context = blankContext();
  const counts = pems.map((pem) => context.trust(pem, false));
  if (pems.length > 0 && !counts.some(Boolean)) {
    throw quietlyCodedError(Error, "ERR_CRYPTO_OPERATION_FAILED", "No valid certificates found in the provided array");
  }
  replacement = pems;
  shared = context;
  lists.delete("default");
}
