// What whatwg-url asks of its dependencies, which load only when a URL needs them. tools/patches/ says
// how it gets here.
import defer * as codecs from "../codecs.ts";
import defer * as idna from "./idna.ts";

/** The URL Standard notes that for any other domain this step only lowers the case. */
export function toASCII(domain: string, options: object): string | null {
  return /[\u0080-\uffff]|(?:^|\.)xn--/i.test(domain) ? idna.toASCII(domain, options) : domain.toLowerCase();
}

export function utf8Encode(text: string): Uint8Array {
  return codecs.utf8fromStringLoose(text);
}

export function utf8DecodeWithoutBOM(bytes: Uint8Array): string {
  return codecs.utf8toStringLoose(bytes);
}

export function percentEncodeAfterEncoding(encoding: string, text: string, encodeSet: string): string {
  return codecs.percentEncodeAfterEncoding(encoding, text, encodeSet);
}
