// What makes an object a KeyObject or a CryptoKey. It is kept here, out of scripts' reach, where util.types, deep
// comparison and cloning can ask without loading the rest.

export interface KeyAlgorithm {
  name: string;
  length?: number;
  hash?: { name: string };
}

/** Neither it nor its parts ever change, so clones share it. */
export interface SecretKey {
  readonly bytes: Uint8Array;
  /** Only a CryptoKey has these. */
  readonly rules?: KeyRules;
}

export interface KeyRules {
  readonly algorithm: KeyAlgorithm;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

const secrets = new WeakMap<object, SecretKey>();

export function secretOf(value: unknown): SecretKey | undefined {
  return secrets.get(value as object);
}

export function makeKey<Key extends object>(prototype: Key, secret: SecretKey): Key {
  const key = Object.create(prototype);
  secrets.set(key, secret);
  return key;
}
