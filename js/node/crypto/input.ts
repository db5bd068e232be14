// Reads the data, keys and digests that node:crypto's functions are given, and encodes their results.
import { codedError, invalidArgType, invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateString } from "../../core/internal/validate.ts";
import { bytesOf } from "../../core/values/bytes.ts";
import { secretOf } from "../../core/values/secret-keys.ts";
import { type Digest, findDigest } from "../../web/crypto/digests.ts";
import { Buffer } from "../buffer/buffer.ts";
import { adoptAsBuffer } from "../buffer/class.ts";
import { findEncoding, utf8 } from "../buffer/encodings.ts";

export const MAX_INT32 = 2 ** 31 - 1;
export const MAX_UINT32 = 2 ** 32 - 1;

const ANY_BYTES = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView";
const ANY_KEY = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey";

/** The same memory, unless it is text. */
export function readBytes(value: unknown, name: string, expected = ANY_BYTES, encoding?: unknown): Uint8Array {
  if (typeof value === "string") return Buffer.from(value, encoding === "buffer" ? undefined : (encoding as string));
  const bytes = bytesOf(value);
  if (bytes === undefined) throw invalidArgType(name, expected, value);
  return bytes;
}

export function readKey(value: unknown, encoding: unknown): Uint8Array {
  return secretOf(value)?.bytes ?? readBytes(value, "key", ANY_KEY, encoding);
}

/** What to hash. Text stays text if it is to be UTF-8, as it is under an unknown encoding too. */
export function readData(data: unknown, name: string, encodingName?: unknown): string | ArrayBufferView {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== "string") {
    throw invalidArgType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
  }
  const encoding = encodingName === undefined ? undefined : findEncoding(encodingName);
  if (encoding === undefined || encoding === utf8) return data;
  if (encoding.name === "hex" && data.length % 2 !== 0) {
    throw invalidArgValue("encoding", encodingName, `is invalid for data of length ${data.length}`);
  }
  return encoding.encode(data);
}

export function readDigest(name: unknown, parameter = "digest"): Digest {
  validateString(name, parameter);
  const digest = findDigest(name);
  if (digest === undefined) throw quietlyCodedError(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
  return digest;
}

/** A Buffer, unless the encoding is known. Nothing else may refer to `bytes`. */
export function encodeResult(bytes: Uint8Array, encodingName: unknown): string | Uint8Array {
  const encoding = encodingName === undefined ? undefined : findEncoding(encodingName);
  return encoding === undefined ? adoptAsBuffer(bytes) : encoding.read(bytes, 0, bytes.length);
}

export function finalized(): Error {
  return codedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
}
