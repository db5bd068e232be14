// Whether a certificate is for a host, by the rules of RFC 6125.
import { codedError } from "../../core/internal/errors.ts";
import { isIP } from "../net/ip.ts";
import defer * as addresses from "../net/socket-address.ts";
import { alternativeNames, type Certificate } from "./certificate.ts";

const VISIBLE_ASCII = /^[!-~]+$/;

/** Only ASCII is folded: the Kelvin sign must not become a "k". */
function labelsOf(name: string): string[] {
  const folded = name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return folded.replace(/\.$/, "").split(".");
}

/** One star may stand for part of the first label, if two more follow and it is not an international one. */
function isNameFor(host: string, pattern: string): boolean {
  const [first, ...domain] = labelsOf(pattern);
  const [hostsFirst, ...hostsDomain] = labelsOf(host);
  if (![first, ...domain].every((label) => VISIBLE_ASCII.test(label))) return false;
  if (domain.join(".") !== hostsDomain.join(".") || domain.length !== hostsDomain.length) return false;
  if (!first.includes("*") || first.includes("xn--")) return first === hostsFirst;
  const [before, after, ...more] = first.split("*");
  if (more.length > 0 || domain.length < 2 || hostsFirst.length < Math.max(before.length + after.length, 1))
    return false;
  return hostsFirst.startsWith(before) && hostsFirst.endsWith(after);
}

function canonical(address: string): string {
  return isIP(address) === 6 ? new addresses.SocketAddress({ address, family: "ipv6" }).address : address;
}

function objectionTo(host: string, certificate: Certificate): string | undefined {
  const bare = host.replace(/\.$/, "");
  if (isIP(bare) !== 0) {
    const listed = alternativeNames(certificate, "IP Address").map(canonical);
    return listed.includes(canonical(bare)) ? undefined : `IP: ${bare} is not in the cert's list: ${listed.join(", ")}`;
  }
  const names = alternativeNames(certificate, "DNS");
  if (names.length > 0) {
    if (names.some((name) => isNameFor(host, name))) return undefined;
    return `Host: ${bare}. is not in the cert's altnames: ${certificate.subjectaltname}`;
  }
  const common = certificate.subject?.CN;
  if (!common) return "Cert does not contain a DNS name";
  return [common].flat().some((name) => isNameFor(host, name))
    ? undefined
    : `Host: ${bare}. is not cert's CN: ${common}`;
}

export function checkServerIdentity(hostname: unknown, cert: Certificate): Error | undefined {
  const host = `${hostname}`;
  const reason = objectionTo(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return Object.assign(codedError(Error, "ERR_TLS_CERT_ALTNAME_INVALID", message), { reason, host, cert });
}
