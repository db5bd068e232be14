// Web IDL's conversions, for the arguments of crypto and crypto.subtle. A `subject` says which value an error is about.
import { quietlyCodedError } from "../../core/internal/errors.ts";
import { bytesOf } from "../../core/values/bytes.ts";
import { type KeyRules, secretOf } from "../../core/values/secret-keys.ts";
import { conversionError, isObject, toEnum } from "../webidl.ts";

export interface WebKey extends KeyRules {
  readonly bytes: Uint8Array;
}

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th"];
const FORMATS = ["raw", "raw-public", "raw-seed", "raw-secret", "raw-private", "pkcs8", "spki", "jwk"] as const;
// biome-ignore format: a table
const USAGES = [
  "encrypt", "decrypt", "sign", "verify", "deriveKey", "deriveBits", "wrapKey", "unwrapKey", "encapsulateKey",
  "encapsulateBits", "decapsulateKey", "decapsulateBits",
];

export type KeyFormat = (typeof FORMATS)[number];

/** A view of the same memory. */
export function toBytes(value: unknown, subject: string): Uint8Array {
  const bytes = bytesOf(value);
  if (bytes !== undefined) return bytes;
  throw conversionError(`${subject} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
}

export function toUint32(value: unknown, subject: string): number {
  const number = Math.trunc(Number(value));
  if (!Number.isFinite(number)) throw conversionError(`${subject} is not a finite number.`);
  if (number >= 0 && number < 2 ** 32) return number + 0;
  throw quietlyCodedError(
    TypeError,
    "ERR_OUT_OF_RANGE",
    `${subject} is outside the expected range of 0 to 4294967295.`,
  );
}

/** Each once, in the standard's order. */
export function toUsages(value: unknown, subject: string): string[] {
  if (!isObject(value) || !(Symbol.iterator in value))
    throw conversionError(`${subject} cannot be converted to sequence.`);
  const given = Array.from(value as Iterable<unknown>, (usage, at) =>
    toEnum(usage, USAGES, "KeyUsage", `${subject}[${at}]`),
  );
  return USAGES.filter((usage) => given.includes(usage));
}

export function webKeyOf(value: unknown): WebKey | undefined {
  const secret = secretOf(value);
  return secret?.rules && { bytes: secret.bytes, ...secret.rules };
}

/** The arguments of one call of a method. */
export class Call {
  readonly #failure: string;

  constructor(
    owner: string,
    method: string,
    readonly values: unknown[],
    required: number,
  ) {
    this.#failure = `Failed to execute '${method}' on '${owner}':`;
    if (values.length >= required) return;
    const problem = `${required} argument${required === 1 ? "" : "s"} required, but only ${values.length} present.`;
    throw quietlyCodedError(TypeError, "ERR_MISSING_ARGS", `${this.#failure} ${problem}`);
  }

  subject(index: number): string {
    return `${this.#failure} ${ORDINALS[index]} argument`;
  }

  bytes(index: number): Uint8Array {
    return toBytes(this.values[index], this.subject(index));
  }

  format(index: number): KeyFormat {
    return toEnum(this.values[index], FORMATS, "KeyFormat", this.subject(index));
  }

  usages(index: number): string[] {
    return toUsages(this.values[index], this.subject(index));
  }

  key(index: number): WebKey {
    const key = webKeyOf(this.values[index]);
    if (key === undefined) throw conversionError(`${this.subject(index)} is not of type CryptoKey.`);
    return key;
  }
}
