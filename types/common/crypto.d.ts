// Random values, hashes, HMAC and key derivation.

type BufferSource = ArrayBuffer | ArrayBufferView;
type KeyUsage = "sign" | "verify" | "deriveBits" | "deriveKey";
type AlgorithmIdentifier = string | { name: string };

interface HmacParams {
  name: string;
  hash: AlgorithmIdentifier;
  /** In bits. */
  length?: number;
}

interface Pbkdf2Params {
  name: string;
  hash: AlgorithmIdentifier;
  salt: BufferSource;
  iterations: number;
}

interface HkdfParams {
  name: string;
  hash: AlgorithmIdentifier;
  salt: BufferSource;
  info: BufferSource;
}

interface JsonWebKey {
  kty?: string;
  k?: string;
  alg?: string;
  use?: string;
  ext?: boolean;
  key_ops?: string[];
}

declare class CryptoKey {
  private constructor();
  readonly type: "secret";
  readonly extractable: boolean;
  readonly algorithm: { name: string; length?: number; hash?: { name: string } };
  readonly usages: KeyUsage[];
}

declare class SubtleCrypto {
  private constructor();
  digest(algorithm: AlgorithmIdentifier, data: BufferSource): Promise<ArrayBuffer>;
  sign(algorithm: AlgorithmIdentifier, key: CryptoKey, data: BufferSource): Promise<ArrayBuffer>;
  verify(algorithm: AlgorithmIdentifier, key: CryptoKey, signature: BufferSource, data: BufferSource): Promise<boolean>;
  generateKey(algorithm: HmacParams, extractable: boolean, usages: KeyUsage[]): Promise<CryptoKey>;
  importKey(
    format: "raw",
    data: BufferSource,
    algorithm: HmacParams | AlgorithmIdentifier,
    extractable: boolean,
    usages: KeyUsage[],
  ): Promise<CryptoKey>;
  importKey(
    format: "jwk",
    data: JsonWebKey,
    algorithm: HmacParams,
    extractable: boolean,
    usages: KeyUsage[],
  ): Promise<CryptoKey>;
  exportKey(format: "raw", key: CryptoKey): Promise<ArrayBuffer>;
  exportKey(format: "jwk", key: CryptoKey): Promise<JsonWebKey>;
  deriveBits(algorithm: Pbkdf2Params | HkdfParams, key: CryptoKey, bits: number): Promise<ArrayBuffer>;
  deriveKey(
    algorithm: Pbkdf2Params | HkdfParams,
    key: CryptoKey,
    derived: HmacParams,
    extractable: boolean,
    usages: KeyUsage[],
  ): Promise<CryptoKey>;
}

declare class Crypto {
  private constructor();
  readonly subtle: SubtleCrypto;
  getRandomValues<Integers extends ArrayBufferView>(array: Integers): Integers;
  randomUUID(): string;
}

declare var crypto: Crypto;

declare module "node:crypto" {
  import { Transform, type TransformOptions } from "node:stream";

  type BinaryLike = string | BufferSource;
  type Callback<Result> = (error: Error | null, result: Result) => void;

  interface HashOptions extends TransformOptions {
    /** In bytes, for SHAKE. */
    outputLength?: number;
  }

  interface ScryptOptions {
    N?: number;
    r?: number;
    p?: number;
    cost?: number;
    blockSize?: number;
    parallelization?: number;
    maxmem?: number;
  }

  class Hash extends Transform {
    private constructor();
    update(data: string | ArrayBufferView, encoding?: BufferEncoding): this;
    copy(options?: HashOptions): Hash;
    digest(): Buffer;
    digest(encoding: BufferEncoding): string;
  }

  class Hmac extends Transform {
    private constructor();
    update(data: string | ArrayBufferView, encoding?: BufferEncoding): this;
    digest(): Buffer;
    digest(encoding: BufferEncoding): string;
  }

  class KeyObject {
    private constructor();
    static from(key: CryptoKey): KeyObject;
    readonly type: "secret";
    readonly symmetricKeySize: number;
    equals(other: KeyObject): boolean;
    export(options?: { format?: "buffer" }): Buffer;
    export(options: { format: "jwk" }): JsonWebKey;
    toCryptoKey(algorithm: HmacParams | AlgorithmIdentifier, extractable: boolean, usages: KeyUsage[]): CryptoKey;
  }

  const constants: Record<string, number | string>;
  const subtle: SubtleCrypto;
  const webcrypto: Crypto;

  function createHash(algorithm: string, options?: HashOptions): Hash;
  function createHmac(algorithm: string, key: BinaryLike | KeyObject, options?: TransformOptions): Hmac;
  function getHashes(): string[];
  function hash(algorithm: string, data: string | ArrayBufferView, encoding: "buffer"): Buffer;
  function hash(
    algorithm: string,
    data: string | ArrayBufferView,
    options?: BufferEncoding | { outputEncoding?: BufferEncoding; outputLength?: number },
  ): string;
  function timingSafeEqual(first: BufferSource, second: BufferSource): boolean;

  function createSecretKey(key: BinaryLike, encoding?: BufferEncoding): KeyObject;
  function generateKey(type: "hmac" | "aes", options: { length: number }, callback: Callback<KeyObject>): void;
  function generateKeySync(type: "hmac" | "aes", options: { length: number }): KeyObject;

  function getRandomValues<Integers extends ArrayBufferView>(array: Integers): Integers;
  function randomBytes(size: number): Buffer;
  function randomBytes(size: number, callback: Callback<Buffer>): void;
  function randomFill<Target extends BufferSource>(target: Target, callback: Callback<Target>): void;
  function randomFill<Target extends BufferSource>(target: Target, offset: number, callback: Callback<Target>): void;
  function randomFill<Target extends BufferSource>(
    target: Target,
    offset: number,
    size: number,
    callback: Callback<Target>,
  ): void;
  function randomFillSync<Target extends BufferSource>(target: Target, offset?: number, size?: number): Target;
  function randomInt(max: number): number;
  function randomInt(min: number, max: number): number;
  function randomInt(max: number, callback: Callback<number>): void;
  function randomInt(min: number, max: number, callback: Callback<number>): void;
  function randomUUID(options?: { disableEntropyCache?: boolean }): string;
  function randomUUIDv7(options?: { disableEntropyCache?: boolean }): string;

  function hkdf(
    digest: string,
    key: BinaryLike | KeyObject,
    salt: BinaryLike,
    info: BinaryLike,
    length: number,
    callback: Callback<ArrayBuffer>,
  ): void;
  function hkdfSync(
    digest: string,
    key: BinaryLike | KeyObject,
    salt: BinaryLike,
    info: BinaryLike,
    length: number,
  ): ArrayBuffer;
  function pbkdf2(
    password: BinaryLike,
    salt: BinaryLike,
    iterations: number,
    length: number,
    digest: string,
    callback: Callback<Buffer>,
  ): void;
  function pbkdf2Sync(
    password: BinaryLike,
    salt: BinaryLike,
    iterations: number,
    length: number,
    digest: string,
  ): Buffer;
  function scrypt(password: BinaryLike, salt: BinaryLike, length: number, callback: Callback<Buffer>): void;
  function scrypt(
    password: BinaryLike,
    salt: BinaryLike,
    length: number,
    options: ScryptOptions,
    callback: Callback<Buffer>,
  ): void;
  function scryptSync(password: BinaryLike, salt: BinaryLike, length: number, options?: ScryptOptions): Buffer;
}
