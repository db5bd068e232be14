// A certificate as getPeerCertificate() gives it.
import type { CertificateFacts } from "native:tls";
import { adoptAsBuffer } from "../buffer/buffer.ts";

type Entries = [label: string, value: string][];

export interface Certificate {
  subject?: Record<string, string | string[]>;
  /** Such as `DNS:example.com, IP Address:127.0.0.1`. A value that could be misread is in quotes, as JSON. */
  subjectaltname?: string;
  issuerCertificate?: Certificate;
  [other: string]: unknown;
}

const MISLEADING = /[^ -~]|["\\,']/;
const TO_ESCAPE = /[^ -~]|,/g;
const ALTERNATIVE_NAME = /([^:]+):(?:("(?:[^"\\]|\\.)*")|(.*?))(?:, |$)/gy;

function grouped(entries: Entries): Record<string, string[]> {
  const groups: Record<string, string[]> = Object.create(null);
  for (const [label, value] of entries) groups[label] = [...(groups[label] ?? []), value];
  return groups;
}

function nameOf(entries: Entries): Record<string, string | string[]> {
  const name: Record<string, string | string[]> = grouped(entries);
  for (const label in name) if (name[label].length === 1) name[label] = name[label][0];
  return name;
}

/** Or a name with a comma in it would read as two. */
function quoted(value: string): string {
  if (!MISLEADING.test(value)) return value;
  return JSON.stringify(value).replace(TO_ESCAPE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The values of one kind, such as "DNS". */
export function alternativeNames({ subjectaltname }: Certificate, kind: string): string[] {
  return [...(subjectaltname ?? "").matchAll(ALTERNATIVE_NAME)]
    .filter((match) => match[1] === kind)
    .map(([, , json, plain]) => plain ?? JSON.parse(json));
}

function withColons(digest: Uint8Array): string {
  const digits = adoptAsBuffer(digest).toString("hex").toUpperCase();
  return digits.replace(/..(?!$)/g, "$&:");
}

export function certificateOf(facts: CertificateFacts): Certificate {
  const [fingerprint, fingerprint256, fingerprint512] = facts.fingerprints.map(withColons);
  return {
    subject: nameOf(facts.subject),
    issuer: nameOf(facts.issuer),
    subjectaltname: facts.alternativeNames.map(([kind, value]) => `${kind}:${quoted(value)}`).join(", ") || undefined,
    infoAccess: facts.access.length > 0 ? grouped(facts.access) : undefined,
    ca: facts.isAuthority,
    modulus: facts.modulus,
    exponent: facts.exponent?.replace(/^0?/, "0x"),
    pubkey: facts.publicKey && adoptAsBuffer(facts.publicKey),
    bits: facts.publicKey && facts.bits,
    valid_from: facts.validFrom,
    valid_to: facts.validTo,
    fingerprint,
    fingerprint256,
    fingerprint512,
    ext_key_usage: facts.extendedUsages.length > 0 ? facts.extendedUsages : undefined,
    serialNumber: facts.serialNumber,
    raw: adoptAsBuffer(facts.der),
    asn1Curve: facts.curve,
    nistCurve: facts.nistCurve,
  };
}

/** The first, with each linked to its issuer. A root is its own. */
export function chainOf(facts: CertificateFacts[]): Certificate {
  const chain = facts.map(certificateOf);
  for (const [index, certificate] of chain.entries()) {
    const issuer = chain[index + 1] ?? (facts[index].isSelfIssued ? certificate : undefined);
    if (issuer !== undefined) certificate.issuerCertificate = issuer;
  }
  return chain[0];
}
