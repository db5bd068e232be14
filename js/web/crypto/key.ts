// CryptoKey, for secret keys, and the rules for making one.
import { type KeyAlgorithm, type KeyRules, makeKey } from "../../core/values/secret-keys.ts";
import {
  customInspect,
  defineInterface,
  illegalConstructor,
  type InspectOptions,
  invalidThis,
  showFields,
  showName,
} from "../webidl.ts";
import { type Algorithm, BLOCK_BITS, webError } from "./algorithms.ts";
import { type WebKey, webKeyOf } from "./arguments.ts";

export const KEY_ALGORITHMS = ["HMAC", "PBKDF2", "HKDF"];

interface Shown {
  algorithm: KeyAlgorithm;
  usages: string[];
}

/** A script gets the same copy each time, and can change it to no effect. */
const shown = new WeakMap<CryptoKey, Shown>();

function checked(key: CryptoKey): WebKey {
  const state = webKeyOf(key);
  if (state === undefined) throw invalidThis("CryptoKey");
  return state;
}

function shownOf(key: CryptoKey): Shown {
  const { algorithm, usages } = checked(key);
  const hash = algorithm.hash && { hash: { ...algorithm.hash } };
  const copy = shown.get(key) ?? { algorithm: { ...algorithm, ...hash }, usages: [...usages] };
  shown.set(key, copy);
  return copy;
}

export class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type(): string {
    checked(this);
    return "secret";
  }

  get extractable(): boolean {
    return checked(this).extractable;
  }

  get algorithm(): KeyAlgorithm {
    return shownOf(this).algorithm;
  }

  get usages(): string[] {
    return shownOf(this).usages;
  }

  [customInspect](depth: number, options: InspectOptions): string {
    const { type, extractable, algorithm, usages } = this;
    return depth < 0 ? showName(this, options) : showFields(this, { type, extractable, algorithm, usages }, options);
  }
}
defineInterface(CryptoKey, "CryptoKey");

/** What a key is to be, before its bytes are known. */
export class KeyPlan {
  readonly name: string;
  readonly hash: string | undefined;
  readonly #bits: number | undefined;

  constructor(
    algorithm: Algorithm,
    readonly extractable: boolean,
    readonly usages: string[],
    readonly purpose: "importing" | "generating" = "importing",
  ) {
    this.name = algorithm.name;
    if (this.name === "HMAC") {
      const isNew = purpose === "generating";
      const dictionary = isNew ? "HmacKeyGenParams" : "HmacImportParams";
      this.hash = algorithm.hashName(dictionary);
      this.#bits = algorithm.optionalCount("length");
      if (this.#bits === 0) throw webError(isNew ? "OperationError" : "DataError", `${dictionary}.length cannot be 0`);
      this.#allowOnly(["sign", "verify"], "HMAC");
    } else {
      this.#allowOnly(["deriveKey", "deriveBits"], `a ${this.name}`);
      if (extractable) throw webError("SyntaxError", `${this.name} keys are not extractable`);
    }
  }

  #allowOnly(allowed: string[], kind: string): void {
    if (this.usages.every((usage) => allowed.includes(usage))) return;
    throw webError("SyntaxError", `Unsupported key usage for ${kind} key`);
  }

  /** How many bytes to generate or derive. Only an HMAC key has a length of its own. */
  get size(): number | undefined {
    return this.hash === undefined ? undefined : Math.ceil((this.#bits ?? BLOCK_BITS[this.hash]) / 8);
  }

  /** It copies the bytes. */
  make(source: Uint8Array): CryptoKey {
    const { name, hash, extractable, usages } = this;
    const bytes = new Uint8Array(source);
    let algorithm: KeyAlgorithm = { name };
    if (hash !== undefined) {
      if (bytes.length === 0) throw webError("DataError", "Zero-length key is not supported");
      const length = this.#bits ?? bytes.length * 8;
      if (Math.ceil(length / 8) !== bytes.length) throw webError("DataError", "Invalid key length");
      // A key may end within its last byte.
      bytes[bytes.length - 1] &= 0xff << (bytes.length * 8 - length);
      algorithm = { name, length, hash: { name: hash } };
    }
    if (usages.length === 0) {
      const action = this.purpose === "generating" ? "creating a key" : "importing a secret key";
      throw webError("SyntaxError", `Usages cannot be empty when ${action}.`);
    }
    const rules: KeyRules = { algorithm, extractable, usages };
    return makeKey(CryptoKey.prototype, { bytes, rules });
  }
}
