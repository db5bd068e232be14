// Reads the algorithm that a method of crypto.subtle is given.
import type * as native from "native:crypto";
import { quietlyCodedError } from "../../core/internal/errors.ts";
import defer * as exceptions from "../dom-exception.ts";
import { isObject, toDOMString } from "../webidl.ts";
import { toBytes, toUint32 } from "./arguments.ts";
import { type Digest, findDigest } from "./digests.ts";

const absent = builtin("node/absent/exports");

/** The size of each one's block, in bits, which is that of an HMAC key by default. */
export const BLOCK_BITS: Record<string, number> = {
  "SHA-1": 512,
  "SHA-256": 512,
  "SHA-384": 1024,
  "SHA-512": 1024,
  "SHA3-256": 1088,
  "SHA3-384": 832,
  "SHA3-512": 576,
};
export const HASHES = Object.keys(BLOCK_BITS);

/** The families that Node has and tickloop has not. */
const ABSENT_FAMILY = /^(AES-|RSA|ECD|ED\d|X\d|ML-|CHACHA20|ARGON2|KMAC|CSHAKE|TURBOSHAKE|KT\d)/;
const FAILURE = "Failed to normalize algorithm:";

export function webError(name: string, message: string): Error {
  return new exceptions.DOMException(message, name);
}

export function digestNamed(name: string): Digest {
  const digest = findDigest(name);
  if (digest === undefined) throw webError("NotSupportedError", `This system's OpenSSL does not provide ${name}`);
  return digest;
}

export class Algorithm {
  readonly #members: Record<string, unknown>;
  /** As the standard spells it. */
  readonly name: string;

  constructor(given: unknown, supported: readonly string[]) {
    this.#members = isObject(given) ? (given as Record<string, unknown>) : { name: toDOMString(given) };
    const name = toDOMString(this.#required("name", "Algorithm"));
    this.name = name.toUpperCase();
    if (supported.includes(this.name)) return;
    if (ABSENT_FAMILY.test(this.name)) throw absent.unavailable(`${name} in crypto.subtle`);
    throw webError("NotSupportedError", "Unrecognized algorithm name");
  }

  #required(member: string, dictionary: string): unknown {
    const value = this.#members[member];
    if (value !== undefined) return value;
    const problem = `cannot be converted to '${dictionary}' because '${member}' is required in '${dictionary}'.`;
    throw quietlyCodedError(TypeError, "ERR_MISSING_OPTION", `${FAILURE} passed algorithm ${problem}`);
  }

  /** `dictionary` is the standard's name for the parameters, for errors. */
  hashName(dictionary: string): string {
    return new Algorithm(this.#required("hash", dictionary), HASHES).name;
  }

  hash(dictionary: string): native.Digest {
    return digestNamed(this.hashName(dictionary)).handle;
  }

  bytes(member: string, dictionary: string): Uint8Array {
    return toBytes(this.#required(member, dictionary), `${FAILURE} ${member} in passed algorithm`);
  }

  count(member: string, dictionary: string): number {
    return toUint32(this.#required(member, dictionary), `${FAILURE} ${member} in passed algorithm`);
  }

  optionalCount(member: string): number | undefined {
    const value = this.#members[member];
    return value === undefined ? undefined : toUint32(value, `${FAILURE} ${member} in passed algorithm`);
  }
}
