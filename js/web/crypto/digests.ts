// OpenSSL's hash functions, by name.
import * as native from "native:crypto";

export interface Digest {
  readonly handle: native.Digest;
  /** In bytes. For one that is extendable, the length that it has by default. */
  readonly size: number;
  readonly isExtendable: boolean;
}

const found = new Map<string, Digest>();

export function findDigest(name: string): Digest | undefined {
  const known = found.get(name);
  if (known !== undefined) return known;
  const handle = native.findDigest(name);
  if (handle === undefined) return undefined;
  const isExtendable = handle.isExtendable();
  // From 3.4 on, OpenSSL gives SHAKE no size.
  const size = handle.size() || (name.endsWith("128") ? 16 : 32);
  const digest = { handle, size, isExtendable };
  found.set(name, digest);
  return digest;
}
