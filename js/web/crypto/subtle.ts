// crypto.subtle: digests, HMAC, PBKDF2 and HKDF. Each request copies its input before the method returns.
import * as native from "native:crypto";
import { defineHidden } from "../../core/internal/primordials.ts";
import { resultOf } from "../../core/io/request.ts";
import { defineInterface, illegalConstructor, invalidThis } from "../webidl.ts";
import { Algorithm, digestNamed, HASHES, webError } from "./algorithms.ts";
import { Call, toUint32, type WebKey } from "./arguments.ts";
import defer * as jwks from "./jwk.ts";
import { type CryptoKey, KEY_ALGORITHMS, KeyPlan } from "./key.ts";

const absent = builtin("node/absent/exports");

const DERIVATIONS = ["PBKDF2", "HKDF"];
const ABSENT_METHODS = `encrypt decrypt wrapKey unwrapKey getPublicKey encapsulateBits encapsulateKey decapsulateBits
  decapsulateKey`;

function begin(receiver: unknown, method: string, args: unknown[], required: number): Call {
  if (receiver !== subtle) throw invalidThis("SubtleCrypto");
  return new Call("SubtleCrypto", method, args, required);
}

function checkMatch(algorithm: Algorithm, key: WebKey): void {
  if (algorithm.name !== key.algorithm.name) throw webError("InvalidAccessError", "Key algorithm mismatch");
}

function isRaw(format: string): boolean {
  return format === "raw" || format === "raw-secret";
}

function authenticate(
  usage: "sign" | "verify",
  algorithm: unknown,
  key: WebKey,
  data: Uint8Array,
): Promise<Uint8Array> {
  checkMatch(new Algorithm(algorithm, ["HMAC"]), key);
  if (!key.usages.includes(usage)) throw webError("InvalidAccessError", `Unable to use this key to ${usage}`);
  return resultOf(native.startHmac(digestNamed(key.algorithm.hash?.name as string).handle, key.bytes, data));
}

/** Checks the algorithm's parameters, and gives what starts it. */
function prepareDerivation(algorithm: Algorithm): (secret: Uint8Array, size: number) => Pending<Uint8Array> {
  if (algorithm.name === "PBKDF2") {
    const hash = algorithm.hash("Pbkdf2Params");
    const iterations = algorithm.count("iterations", "Pbkdf2Params");
    const salt = algorithm.bytes("salt", "Pbkdf2Params");
    if (iterations === 0) throw webError("OperationError", "iterations cannot be zero");
    return (secret, size) => native.startPbkdf2(hash, secret, salt, iterations, size);
  }
  const hash = algorithm.hash("HkdfParams");
  const info = algorithm.bytes("info", "HkdfParams");
  const salt = algorithm.bytes("salt", "HkdfParams");
  return (secret, size) => {
    if (size > 255 * hash.size()) throw webError("OperationError", "length exceeds the maximum derived bit length");
    return native.startHkdf(hash, secret, salt, info, size);
  };
}

async function derive(usage: string, given: unknown, key: WebKey, bits: number | undefined): Promise<Uint8Array> {
  const algorithm = new Algorithm(given, DERIVATIONS);
  const start = prepareDerivation(algorithm);
  if (!key.usages.includes(usage)) throw webError("InvalidAccessError", `baseKey does not have ${usage} usage`);
  checkMatch(algorithm, key);
  if (bits === undefined) throw webError("OperationError", "length cannot be null");
  if (bits % 8 !== 0) throw webError("OperationError", "length must be a multiple of 8");
  if (bits === 0) return new Uint8Array(0);
  const derived = resultOf(start(key.bytes, bits / 8));
  try {
    return await derived;
  } catch (failure) {
    throw webError("OperationError", (failure as Error).message);
  }
}

export class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  async digest(...args: unknown[]): Promise<ArrayBufferLike> {
    const data = begin(this, "digest", args, 2).bytes(1);
    const { handle } = digestNamed(new Algorithm(args[0], HASHES).name);
    return (await resultOf(native.startHash(handle, data))).buffer;
  }

  async sign(...args: unknown[]): Promise<ArrayBufferLike> {
    const call = begin(this, "sign", args, 3);
    return (await authenticate("sign", args[0], call.key(1), call.bytes(2))).buffer;
  }

  async verify(...args: unknown[]): Promise<boolean> {
    const call = begin(this, "verify", args, 4);
    const key = call.key(1);
    const signature = new Uint8Array(call.bytes(2));
    return native.areEqual(await authenticate("verify", args[0], key, call.bytes(3)), signature);
  }

  async generateKey(...args: unknown[]): Promise<CryptoKey> {
    const usages = begin(this, "generateKey", args, 3).usages(2);
    const plan = new KeyPlan(new Algorithm(args[0], ["HMAC"]), Boolean(args[1]), usages, "generating");
    return plan.make(await resultOf(native.startRandomBytes(plan.size as number)));
  }

  async importKey(...args: unknown[]): Promise<CryptoKey> {
    const call = begin(this, "importKey", args, 5);
    const format = call.format(0);
    const bytes = format === "jwk" ? undefined : call.bytes(1);
    const usages = call.usages(4);
    const plan = new KeyPlan(new Algorithm(args[2], KEY_ALGORITHMS), Boolean(args[3]), usages);
    if (bytes !== undefined && isRaw(format)) return plan.make(bytes);
    if (format === "jwk" && plan.name === "HMAC") return plan.make(jwks.fromJwk(args[1], plan));
    throw webError("NotSupportedError", `Unable to import ${plan.name} using ${format} format`);
  }

  async exportKey(...args: unknown[]): Promise<object> {
    const call = begin(this, "exportKey", args, 2);
    const format = call.format(0);
    const key = call.key(1);
    const { name } = key.algorithm;
    if (name !== "HMAC") throw webError("NotSupportedError", `${name} key export is not supported`);
    if (!key.extractable) throw webError("InvalidAccessError", "key is not extractable");
    if (isRaw(format)) return new Uint8Array(key.bytes).buffer;
    if (format === "jwk") return jwks.toJwk(key);
    throw webError("NotSupportedError", `Unable to export ${name} secret key using ${format} format`);
  }

  async deriveBits(...args: unknown[]): Promise<ArrayBufferLike> {
    const call = begin(this, "deriveBits", args, 2);
    const key = call.key(1);
    const bits = args[2] === undefined || args[2] === null ? undefined : toUint32(args[2], call.subject(2));
    return (await derive("deriveBits", args[0], key, bits)).buffer;
  }

  async deriveKey(...args: unknown[]): Promise<CryptoKey> {
    const call = begin(this, "deriveKey", args, 5);
    const key = call.key(1);
    const plan = new KeyPlan(new Algorithm(args[2], KEY_ALGORITHMS), Boolean(args[3]), call.usages(4));
    return plan.make(await derive("deriveKey", args[0], key, plan.size && plan.size * 8));
  }
}

for (const method of ABSENT_METHODS.split(/\s+/)) {
  defineHidden(SubtleCrypto.prototype, method, async () => {
    throw absent.unavailable(`crypto.subtle.${method}`);
  });
}
defineInterface(SubtleCrypto, "SubtleCrypto");

export const subtle: SubtleCrypto = Object.create(SubtleCrypto.prototype);
