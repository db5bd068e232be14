// pbkdf2, scrypt and hkdf.
import * as native from "native:crypto";
import { codedError, outOfRange, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateFunction, validateInteger, validateString } from "../../core/internal/validate.ts";
import defer * as requests from "../../core/io/request.ts";
import { secretOf } from "../../core/values/secret-keys.ts";
import { adoptAsBuffer, type Buffer } from "../buffer/class.ts";
import { MAX_INT32, MAX_UINT32, readBytes, readDigest } from "./input.ts";

const LONGEST_INFO = 1024;
const HKDF_KEY = "of type string or an instance of SecretKeyObject, ArrayBuffer, TypedArray, DataView, or Buffer";
const HKDF_BYTES = "of type string or an instance of ArrayBuffer, TypedArray, DataView, or Buffer";

/** Starts the request only once the callback is known to be one. */
function deriveLater(callback: unknown, start: () => Pending<Uint8Array>, wrap: (key: Uint8Array) => unknown): void {
  validateFunction(callback, "callback");
  const report = callback as (error: Error | null, key?: unknown) => void;
  requests.whenComplete(start(), (error, key) => (error ? report(error) : report(null, wrap(key))));
}

function pbkdf2Arguments(password: unknown, salt: unknown, iterations: unknown, keylen: unknown, digest: unknown) {
  validateString(digest, "digest");
  const secret = readBytes(password, "password");
  const salted = readBytes(salt, "salt");
  validateInteger(iterations, "iterations", 1, MAX_INT32);
  validateInteger(keylen, "keylen", 0, MAX_INT32);
  return [readDigest(digest).handle, secret, salted, iterations, keylen] as const;
}

export function pbkdf2Sync(
  password: unknown,
  salt: unknown,
  iterations: unknown,
  keylen: unknown,
  digest: unknown,
): Buffer {
  return adoptAsBuffer(native.pbkdf2(...pbkdf2Arguments(password, salt, iterations, keylen, digest)));
}

export function pbkdf2(
  password: unknown,
  salt: unknown,
  iterations: unknown,
  keylen: unknown,
  digest: unknown,
  callback: unknown,
): void {
  const args = pbkdf2Arguments(password, salt, iterations, keylen, typeof digest === "function" ? undefined : digest);
  deriveLater(callback, () => native.startPbkdf2(...args), adoptAsBuffer);
}

/** An option that has two names. Zero, like undefined, asks for the default. */
function scryptOption(options: Record<string, unknown>, letter: string, word: string): number | undefined {
  if (options[letter] !== undefined && options[word] !== undefined) {
    const message = `Option "${letter}" cannot be used in combination with option "${word}"`;
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  const name = options[letter] === undefined ? word : letter;
  const value = options[name];
  if (value !== undefined) validateInteger(value, name, 0, MAX_UINT32);
  return value;
}

function scryptArguments(password: unknown, salt: unknown, keylen: unknown, given: unknown) {
  const secret = readBytes(password, "password");
  const salted = readBytes(salt, "salt");
  validateInteger(keylen, "keylen", 0, MAX_INT32);
  const options = (given ?? {}) as Record<string, unknown>;
  const N = scryptOption(options, "N", "cost") || 16384;
  const r = scryptOption(options, "r", "blockSize") || 8;
  const p = scryptOption(options, "p", "parallelization") || 1;
  const { maxmem = 0 } = options;
  validateInteger(maxmem, "maxmem", 0);
  const cost = { N, r, p, maxmem: maxmem || 32 * 2 ** 20 };
  const fault = native.scryptFault(cost);
  if (fault !== undefined) {
    throw quietlyCodedError(
      RangeError,
      "ERR_CRYPTO_INVALID_SCRYPT_PARAMS",
      `Invalid scrypt params${fault && `: ${fault}`}`,
    );
  }
  return [secret, salted, cost, keylen] as const;
}

export function scryptSync(password: unknown, salt: unknown, keylen: unknown, options?: unknown): Buffer {
  return adoptAsBuffer(native.scrypt(...scryptArguments(password, salt, keylen, options)));
}

/** The options may be left out. */
export function scrypt(password: unknown, salt: unknown, keylen: unknown, options: unknown, callback?: unknown): void {
  const args = scryptArguments(password, salt, keylen, callback === undefined ? undefined : options);
  deriveLater(callback ?? options, () => native.startScrypt(...args), adoptAsBuffer);
}

function hkdfArguments(digest: unknown, key: unknown, salt: unknown, info: unknown, length: unknown) {
  validateString(digest, "digest");
  const keyObject = secretOf(key);
  const secret = keyObject && !keyObject.rules ? keyObject.bytes : readBytes(key, "ikm", HKDF_KEY);
  const salted = readBytes(salt, "salt", HKDF_BYTES);
  const context = readBytes(info, "info", HKDF_BYTES);
  validateInteger(length, "length", 0);
  if (context.length > LONGEST_INFO) {
    throw outOfRange("info", `must not contain more than ${LONGEST_INFO} bytes`, context.length);
  }
  const { handle, size } = readDigest(digest);
  if (length > 255 * size) throw quietlyCodedError(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  return [handle, secret, salted, context, length] as const;
}

export function hkdfSync(
  digest: unknown,
  key: unknown,
  salt: unknown,
  info: unknown,
  length: unknown,
): ArrayBufferLike {
  return native.hkdf(...hkdfArguments(digest, key, salt, info, length)).buffer;
}

export function hkdf(
  digest: unknown,
  key: unknown,
  salt: unknown,
  info: unknown,
  length: unknown,
  callback: unknown,
): void {
  const args = hkdfArguments(digest, key, salt, info, length);
  deriveLater(
    callback,
    () => native.startHkdf(...args),
    (derived) => derived.buffer,
  );
}
