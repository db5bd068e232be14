// crypto.hash(), which needs no stream.
import * as native from "native:crypto";
import { invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger, validateObject, validateString } from "../../core/internal/validate.ts";
import { type Digest, findDigest } from "../../web/crypto/digests.ts";
import { findEncoding } from "../buffer/encodings.ts";
import { encodeResult, MAX_UINT32, readData } from "./input.ts";

export interface HashOptions {
  outputLength?: unknown;
  outputEncoding?: unknown;
}

export function readOutputLength(options: HashOptions | undefined, name: string): number | undefined {
  const length = options?.outputLength;
  if (length !== undefined) validateInteger(length, name, 0, MAX_UINT32);
  return length;
}

/** The length to ask OpenSSL for, or null if the function cannot give the one that is wanted. */
export function lengthToAskFor(digest: Digest, wanted: number | undefined): number | undefined | null {
  if (digest.isExtendable) return wanted ?? digest.size;
  return wanted === undefined || wanted === digest.size ? undefined : null;
}

export function hash(algorithm: unknown, input: unknown, given?: unknown): string | Uint8Array {
  validateString(algorithm, "algorithm");
  const data = readData(input, "input");
  if (given !== undefined && typeof given !== "string") validateObject(given, "options");
  const options: HashOptions | undefined = typeof given === "string" ? { outputEncoding: given } : given;
  const encoding = options?.outputEncoding ?? "hex";
  validateString(encoding, "outputEncoding");
  if (findEncoding(encoding) === undefined && encoding.toLowerCase() !== "buffer") {
    throw invalidArgValue("outputEncoding", encoding);
  }
  const wanted = readOutputLength(options, "outputLength");
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error(`Digest method ${algorithm} is not supported`);
  const length = lengthToAskFor(digest, wanted);
  if (length === null)
    throw new Error(`Output length ${wanted} is invalid for ${algorithm}, which does not support XOF`);
  return encodeResult(native.hash(digest.handle, data, length), encoding);
}
