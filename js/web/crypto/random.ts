// Random values. They come from OpenSSL on every clock, and no seed affects them.
import * as native from "native:crypto";

/** A call to OpenSSL costs as much as a kilobyte does, so small needs share one. */
const stock = new Uint8Array(2048);
let used = stock.length;

/** `count` is small. The view is valid until the next call. */
export function borrowRandomBytes(count: number): Uint8Array {
  if (used + count > stock.length) {
    native.fillRandomly(stock);
    used = 0;
  }
  used += count;
  return stock.subarray(used - count, used);
}

export function freshRandomBytes(count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  native.fillRandomly(bytes);
  return bytes;
}

/** Marks 16 bytes with a version and the variant, as RFC 9562 has them. */
export function formatUuid(bytes: Uint8Array, version: number): string {
  bytes[6] = (bytes[6] & 0x0f) | (version << 4);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = bytes.toHex();
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}
