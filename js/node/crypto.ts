// node:crypto: random values, hashes, HMAC and key derivation. OpenSSL loads when one of them is first used.
import * as native from "native:crypto";
import { quietlyCodedError } from "../core/internal/errors.ts";
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as bytes from "../core/values/bytes.ts";
import defer * as web from "../web/crypto.ts";
import { withAbsent } from "./absent/exports.ts";
import defer * as constants from "./crypto/constants.ts";
import defer * as derivation from "./crypto/derivation.ts";
import defer * as once from "./crypto/hash-once.ts";
import defer * as hashes from "./crypto/hashes.ts";
import defer * as keys from "./crypto/keys.ts";
import defer * as random from "./crypto/random.ts";

function readSecret(value: unknown, name: string): ArrayBufferView {
  const view = bytes.bytesOf(value);
  if (view !== undefined) return view;
  // The message leaves out the value, which may be a secret.
  const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
  throw quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function timingSafeEqual(first: unknown, second: unknown): boolean {
  const left = readSecret(first, "buf1");
  const right = readSecret(second, "buf2");
  if (left.byteLength === right.byteLength) return native.areEqual(left, right);
  const message = "Input buffers must have the same byte length";
  throw quietlyCodedError(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
}

const crypto = {
  createHash: (algorithm: unknown, options?: unknown) => new hashes.Hash(algorithm, options),
  createHmac: (algorithm: unknown, key: unknown, options?: unknown) => new hashes.Hmac(algorithm, key, options),
  getHashes: (): string[] => native.digestNames(),
  getRandomValues: (array: unknown) => web.crypto.getRandomValues(array),
  timingSafeEqual,
  // What is left out is truthfully not on offer.
  getCipherInfo: (): undefined => undefined,
  getCiphers: (): string[] => [],
  getCurves: (): string[] => [],
  getFips: (): number => 0,
  getMacs: (): string[] => [],
};

/** Makes exports of the members of a file, which loads when one of them is first read. */
function offer<File extends object>(file: () => File, names: (keyof File & string)[]): void {
  for (const name of names) defineLazy(crypto, name, () => file()[name], true);
}

offer(() => derivation, ["hkdf", "hkdfSync", "pbkdf2", "pbkdf2Sync", "scrypt", "scryptSync"]);
offer(() => once, ["hash"]);
offer(() => hashes, ["Hash", "Hmac"]);
offer(() => keys, ["KeyObject", "createSecretKey", "generateKey", "generateKeySync"]);
offer(() => random, ["randomBytes", "randomFill", "randomFillSync", "randomInt", "randomUUID", "randomUUIDv7"]);
offer(() => constants, ["constants"]);
defineLazy(crypto, "webcrypto", () => web.crypto, true);
defineLazy(crypto, "subtle", () => web.crypto.subtle, true);
for (const oldName of ["prng", "pseudoRandomBytes", "rng"]) defineLazy(crypto, oldName, () => random.randomBytes);

export default withAbsent("crypto", crypto);
