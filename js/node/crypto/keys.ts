// KeyObject, for secret keys.
import * as native from "native:crypto";
import { invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateFunction, validateInteger, validateObject, validateString } from "../../core/internal/validate.ts";
import defer * as requests from "../../core/io/request.ts";
import { makeKey, type SecretKey, secretOf } from "../../core/values/secret-keys.ts";
import { isCryptoKey, isKeyObject } from "../../core/values/types.ts";
import defer * as algorithms from "../../web/crypto/algorithms.ts";
import defer * as webArguments from "../../web/crypto/arguments.ts";
import defer * as webKeys from "../../web/crypto/key.ts";
import { freshRandomBytes } from "../../web/crypto/random.ts";
import { invalidThis, setAttributes } from "../../web/webidl.ts";
import { newBuffer } from "../buffer/class.ts";
import { MAX_INT32, readBytes } from "./input.ts";

function bytesOf(key: unknown): Uint8Array {
  if (!isKeyObject(key)) throw invalidThis("KeyObject");
  return (secretOf(key) as SecretKey).bytes;
}

export class KeyObject {
  /** Only this module's functions make keys. */
  constructor(type?: unknown, handle?: unknown) {
    if (type !== "secret" && type !== "public" && type !== "private") throw invalidArgValue("type", type);
    throw invalidArgType("handle", "of type object", handle);
  }

  static from(key: unknown): KeyObject {
    if (!isCryptoKey(key)) throw invalidArgType("key", "an instance of CryptoKey", key);
    return keyObjectOf((secretOf(key) as SecretKey).bytes);
  }

  get type(): string {
    bytesOf(this);
    return "secret";
  }

  equals(other: unknown): boolean {
    if (!isKeyObject(other)) throw invalidArgType("otherKeyObject", "an instance of KeyObject", other);
    return native.areEqual(bytesOf(this), bytesOf(other));
  }

  toCryptoKey(algorithm: unknown, extractable: unknown, usages: unknown): webKeys.CryptoKey {
    const wanted = new algorithms.Algorithm(algorithm, webKeys.KEY_ALGORITHMS);
    return new webKeys.KeyPlan(wanted, Boolean(extractable), webArguments.toUsages(usages, "Value")).make(
      bytesOf(this),
    );
  }
}
setAttributes(KeyObject.prototype, Symbol.toStringTag, { value: "KeyObject", configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize(): number {
    return bytesOf(this).length;
  }

  export(options: unknown = {}): object {
    validateObject(options, "options");
    const { format } = options as { format?: unknown };
    const copy = newBuffer(bytesOf(this));
    if (format === "jwk") return { kty: "oct", k: copy.toString("base64url") };
    if (format === undefined || format === "buffer") return copy;
    throw invalidArgValue("options.format", format, "must be one of: undefined, 'buffer', 'jwk'");
  }
}

/** Nothing may change `bytes` afterwards. */
function keyObjectOf(bytes: Uint8Array): KeyObject {
  return makeKey(SecretKeyObject.prototype, { bytes });
}

export function createSecretKey(key: unknown, encoding?: unknown): KeyObject {
  const expected = "an instance of ArrayBuffer, Buffer, TypedArray, or DataView";
  return keyObjectOf(new Uint8Array(readBytes(key, "key", expected, encoding)));
}

/** In bytes. */
function sizeToGenerate(type: unknown, options: unknown): number {
  validateString(type, "type");
  validateObject(options, "options");
  const { length } = options as { length?: unknown };
  if (type === "hmac") {
    validateInteger(length, "options.length", 8, MAX_INT32);
    return Math.floor(length / 8);
  }
  if (type !== "aes") throw invalidArgValue("type", type, "must be a supported key type");
  if (length === 128 || length === 192 || length === 256) return length / 8;
  throw invalidArgValue("options.length", length, "must be one of: 128, 192, 256");
}

export function generateKeySync(type: unknown, options: unknown): KeyObject {
  return keyObjectOf(freshRandomBytes(sizeToGenerate(type, options)));
}

export function generateKey(
  type: unknown,
  options: unknown,
  callback: (error: Error | null, key?: KeyObject) => void,
): void {
  validateFunction(callback, "callback");
  requests.whenComplete(native.startRandomBytes(sizeToGenerate(type, options)), (error, bytes) =>
    error ? callback(error) : callback(null, keyObjectOf(bytes)),
  );
}
